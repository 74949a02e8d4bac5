<script lang="ts">
  import type { Snippet } from "svelte";

  const { title, children }: { title: string; children: Snippet } = $props();
</script>

<!-- This opens when a field in it is invalid, because a browser cannot focus a hidden field. -->
<details oninvalidcapture={({ currentTarget }) => (currentTarget.open = true)}>
  <summary>{title}</summary>
  <div class="stack">{@render children()}</div>
</details>

<style>
  details {
    border: 1px solid var(--border);
    border-radius: var(--radius-md);
  }
  summary {
    padding: calc((var(--tap) - 1lh) / 2) var(--space-3);
    font-weight: 600;
    cursor: pointer;
  }
  div {
    gap: var(--space-3);
    padding: 0 var(--space-3) var(--space-3);
  }
</style>
