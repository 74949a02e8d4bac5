<script lang="ts">
  /** Shortens a name to fit, but keeps the "(2)" and the "(clue 1)" that tell two of them apart. */
  let { text }: { text: string } = $props();
  const cut = $derived(text.search(/( \(\d+\))?( \([^()]+ \d\))?$/));
</script>

<span class="name" title={text}>
  <span class="truncate">{text.slice(0, cut)}</span><span class="ending">{text.slice(cut)}</span>
</span>

<style>
  .name {
    display: flex;
    min-width: 0;
    max-width: 100%;
  }
  .ending {
    white-space: pre;
  }
</style>
