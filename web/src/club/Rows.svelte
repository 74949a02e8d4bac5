<script lang="ts">
  import type { Snippet } from "svelte";

  /** A panel with a heading and a list. Its children are the list's items. */
  let { title, note, children }: { title: string; note?: string; children: Snippet } = $props();
</script>

<section class="panel" aria-label={title}>
  <h2>{title}</h2>
  {#if note}<p class="muted">{note}</p>{/if}
  <ul>{@render children()}</ul>
</section>

<style>
  section {
    padding: var(--space-3) var(--space-3) var(--space-1);
  }
  ul {
    margin-top: var(--space-2);
  }
  ul > :global(li) {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--tap);
    padding-block: var(--space-2);
    border-top: 1px solid var(--border);
  }
  ul :global(.grow) {
    overflow-wrap: anywhere;
  }
</style>
