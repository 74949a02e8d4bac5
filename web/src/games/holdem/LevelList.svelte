<script lang="ts">
  import type { Stakes } from "./types";
  import { stakesText } from "./wording";

  const { levels, current }: { levels: Stakes[]; current?: number } = $props();
</script>

<ol aria-label="Levels">
  {#each levels as level, index (index)}
    <li aria-current={index + 1 === current}>{stakesText(level)}</li>
  {/each}
</ol>

<style>
  ol {
    columns: 2;
    font-size: var(--text-sm);
    list-style: decimal inside;
  }
  li::marker {
    color: var(--text-muted);
  }
  [aria-current="true"] {
    color: var(--accent);
    font-weight: 700;
  }
</style>
