<script lang="ts">
  import ChipPile from "./ChipPile.svelte";
  import type { Layout } from "./geometry";
  import { at } from "./motion";
  import type { Outcome } from "./outcome";
  import PlayingCard from "./PlayingCard.svelte";
  import type { SeatView, View } from "./types";
  import { handName, shortChips, stakesText, startingHandName } from "./wording";

  interface Props {
    view: View;
    layout: Layout;
    result: Outcome | null;
    /** The viewer's own hand so far. */
    own: SeatView | undefined;
  }

  const { view, layout, result, own }: Props = $props();
  const hint = $derived.by(() => {
    if (own?.best) return handName(own.best);
    return own?.cards && view.board.length === 0 ? startingHandName(own.cards) : undefined;
  });
  const swept = $derived(view.pots.reduce((sum, pot) => sum + pot, 0));
</script>

{#if view.pot > 0}
  <div class="at pot" style={at(layout.pot)}>
    {#if view.pots.length > 1}
      <span class="sides">{view.pots.map((pot) => shortChips(pot, 10_000)).join(" · ")}</span>
    {/if}
    {#if swept > 0}<ChipPile amount={swept} />{/if}
    <span><small>Pot</small> {shortChips(view.pot, 10_000_000)}</span>
  </div>
{/if}

<div
  class={["at boards", { two: view.second_board }]}
  style={at(layout.board)}
  style:--card="{layout.boardCardWidth * (view.second_board ? 0.76 : 1)}px"
>
  {#each view.second_board ? [view.board, view.second_board] : [view.board] as board, run (run)}
    <div class="board" role="group" aria-label={run ? "Second board" : "Board"}>
      {#each [0, 1, 2, 3, 4] as index (index)}
        {const card = $derived(board[index])}
        <div class="slot">
          {#key card}
            {#if card}<PlayingCard
                {card}
                winning={result?.cards ?? []}
                delayMs={index < 3 ? index * 110 : 0}
              />{/if}
          {/key}
        </div>
      {/each}
    </div>
  {/each}
</div>

<div class="at caption" style={at(layout.caption)}>
  {#if result}
    <p class="result">
      <strong class="truncate">{result.headline}</strong>
      {#if result.hand}<span>{result.hand}</span>{/if}
    </p>
  {:else if hint}
    <p class="hint">{hint}</p>
  {:else}
    <p class="print">{view.last_hand ? "Last hand" : `Hand ${view.hand}`} · {stakesText(view)}</p>
  {/if}
</div>

<style>
  .pot {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 1px 11px;
    border-radius: var(--radius-full);
    background: #06201699;
    font-size: 15px;
    font-weight: 700;
    white-space: nowrap;
  }
  small {
    font-size: 11px;
    font-weight: 500;
  }
  .sides {
    position: absolute;
    bottom: 100%;
    left: 50%;
    font-size: 10px;
    font-weight: 500;
    translate: -50%;
  }
  .board {
    display: flex;
    gap: 4px;
  }
  /* The second board covers only the foot of the first, where no rank is. */
  .board + .board {
    position: relative;
    margin-top: calc(var(--card) * -0.45);
  }
  .two {
    margin-top: -3px;
  }
  .slot {
    width: var(--card);
    height: calc(var(--card) * 1.4);
    border-radius: 11% / 8%;
    background: #0000001a;
    box-shadow: inset 0 0 0 1px #ffffff17;
  }
  .caption {
    width: max-content;
    max-width: 196px;
    font-size: 11px;
    line-height: 1.25;
    text-align: center;
  }
  .print {
    font-family: var(--font-display);
    letter-spacing: 0.12em;
    text-transform: uppercase;
    opacity: 0.8;
  }
  .hint {
    margin-top: -21px;
    font-weight: 600;
  }
  .result {
    display: grid;
    padding: 3px 12px;
    border-radius: 9px;
    background: #061a12d9;
    box-shadow: 0 0 0 1px #f2b95080;
  }
  strong {
    color: #ffd98a;
    font-size: 13px;
  }
</style>
