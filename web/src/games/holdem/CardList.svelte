<script lang="ts">
  import { inkOf } from "./preferences.svelte";
  import type { Card } from "./types";
  import { cardText } from "./wording";

  /** Cards within a line of text. */
  const { cards = [] }: { cards?: Card[] } = $props();
</script>

{#each cards as card (card)}
  <b style:color={inkOf(card)}>{cardText(card)}</b>
{/each}

<style>
  b {
    display: inline-block;
    margin-right: 3px;
    padding: 0 4px;
    border-radius: 4px;
    background: #fffdf8;
    box-shadow: inset 0 0 0 1px #0003;
    line-height: 1.25;
  }
</style>
