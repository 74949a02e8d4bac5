<script lang="ts">
  import { m } from "#messages";
  import { catalog } from "../app/catalog.svelte";
  import Rules from "./Rules.svelte";

  let { game, open = false }: { game: string; open?: boolean } = $props();
  const text = $derived(catalog.summary(game)?.rules);
</script>

{#if text}
  <details {open}>
    <summary>{m.how_to_play()}</summary>
    <Rules {text} />
  </details>
{/if}

<style>
  summary {
    padding-block: var(--space-2);
    font-weight: 600;
    cursor: pointer;
  }
</style>
