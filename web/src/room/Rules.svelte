<script lang="ts">
  let { text }: { text: string } = $props();

  /** A heading is a block of its own, and so is each run of items. */
  const blocks = $derived(
    text
      .replace(/\r/g, "")
      .replace(/^# .*$/gm, "\n$&\n")
      .replace(/(^- .*\n?)+/gm, "\n$&\n")
      .split(/\n\s*\n/)
      .map((block) => block.trim())
      .filter(Boolean),
  );
</script>

<div>
  {#each blocks as block, index (index)}
    {#if block.startsWith("# ")}
      <h3>{block.slice(2)}</h3>
    {:else if block.startsWith("- ")}
      <ul>
        {#each block.split("\n") as item, place (place)}<li>{item.slice(2)}</li>{/each}
      </ul>
    {:else}
      <p>{block}</p>
    {/if}
  {/each}
</div>

<style>
  div {
    display: grid;
    gap: var(--space-2);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
  h3 {
    margin-top: var(--space-2);
  }
  ul {
    padding-left: var(--space-4);
    list-style: disc;
  }
</style>
