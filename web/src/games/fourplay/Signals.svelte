<script lang="ts">
  import Dialog from "../../widgets/Dialog.svelte";
  import { cellAt, placeName, quadrantOf, tileAt, type Cell } from "./grid";
  import type { Piece } from "./overlay";
  import type { Action, Signal } from "./types";

  interface Props {
    pieces: Piece[];
    selected?: Cell;
    legal: Action[];
    signals: Signal[];
    /** This text is shown when no tile is selected and there is no signal. */
    hint: string;
    ownerName: (quadrant: number) => string;
    onsignal: (action: Action) => void;
  }

  /** The strip under the board: what you can say about the selected tile, or what teammates are saying. */
  let { pieces, selected, legal, signals, hint, ownerName, onsignal }: Props = $props();

  let asking = $state<Cell>();
  const offers = (type: Action["type"]) => legal.some((offer) => offer.type === type);

  function say({ seat, at, ask }: Signal): string {
    if (!ask) return `${ownerName(seat)}: look at this ${pieces[cellAt(at)]?.letter}`;
    return `${ownerName(seat)}: ${ask === "vowel" ? "a vowel" : ask} at ${placeName(cellAt(at))}?`;
  }

  function lettersNear(at: Cell): string[] {
    const letters = pieces
      .filter(({ cell }) => quadrantOf(cell) === quadrantOf(at))
      .map(({ letter }) => letter);
    return [...new Set(letters)].filter((letter) => letter !== pieces[at]?.letter).sort();
  }

  function ask(at: Cell, letter?: string) {
    onsignal({ type: "ask", at: tileAt(at), letter });
    asking = undefined;
  }
</script>

<div class="strip row">
  {#if selected !== undefined && offers("point")}
    {const tile = $derived(selected)}
    <button class="button small" onclick={() => onsignal({ type: "point", tile })}>
      Point at {pieces[tile]?.letter}
    </button>
    {#if legal.some((offer) => offer.type === "ask" && cellAt(offer.at) === tile)}
      <button class="button small" onclick={() => (asking = tile)}>Ask for a letter</button>
    {/if}
  {:else}
    <p class="muted" role="status">{signals.map(say).join(" · ") || hint}</p>
    {#if offers("withdraw")}
      <button class="button small" onclick={() => onsignal({ type: "withdraw" })}>Withdraw</button>
    {/if}
  {/if}
</div>

{#if asking !== undefined}
  {const at = $derived(asking)}
  <Dialog title="Ask for a letter" onclose={() => (asking = undefined)}>
    <p class="muted">What would you like at {placeName(at)}? That quadrant has these.</p>
    <div class="letters row">
      {#each lettersNear(at) as letter (letter)}
        <button class="button icon" onclick={() => ask(at, letter)}>{letter}</button>
      {/each}
      {#if !/[AEIOU]/.test(pieces[at]?.letter ?? "")}
        <button class="button" onclick={() => ask(at)}>Any vowel</button>
      {/if}
    </div>
  </Dialog>
{/if}

<style>
  .strip {
    justify-content: center;
    height: var(--tap);
    text-align: center;
  }
  .strip p {
    max-height: 2.5em;
    overflow: hidden;
    line-height: 1.25;
  }
  .letters {
    flex-wrap: wrap;
  }
</style>
