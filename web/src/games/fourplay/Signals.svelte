<script lang="ts">
  import { m } from "#messages";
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
    if (!ask)
      return m.fourplay_name_look_at_this_letter({
        name: ownerName(seat),
        letter: pieces[cellAt(at)]?.letter ?? "",
      });
    return m.fourplay_name_letter_at_place({
      name: ownerName(seat),
      letter: ask === "vowel" ? m.fourplay_a_vowel() : ask,
      place: placeName(cellAt(at)),
    });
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
      {m.fourplay_point_at_letter({ letter: pieces[tile]?.letter ?? "" })}
    </button>
    {#if legal.some((offer) => offer.type === "ask" && cellAt(offer.at) === tile)}
      <button class="button small" onclick={() => (asking = tile)}>{m.fourplay_ask_for_a_letter()}</button>
    {/if}
  {:else}
    <p class="muted" role="status">{signals.map(say).join(" · ") || hint}</p>
    {#if offers("withdraw")}
      <button class="button small" onclick={() => onsignal({ type: "withdraw" })}>
        {m.fourplay_withdraw()}
      </button>
    {/if}
  {/if}
</div>

{#if asking !== undefined}
  {const at = $derived(asking)}
  <Dialog title={m.fourplay_ask_for_a_letter()} onclose={() => (asking = undefined)}>
    <p class="muted">{m.fourplay_what_would_you_like_at_place({ place: placeName(at) })}</p>
    <div class="letters row">
      {#each lettersNear(at) as letter (letter)}
        <button class="button icon" onclick={() => ask(at, letter)}>{letter}</button>
      {/each}
      {#if !/[AEIOU]/.test(pieces[at]?.letter ?? "")}
        <button class="button" onclick={() => ask(at)}>{m.fourplay_any_vowel()}</button>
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
