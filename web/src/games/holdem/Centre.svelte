<script lang="ts">
  import { m } from "#messages";
  import type { Unit } from "../../app/amounts";
  import FittedName from "../FittedName.svelte";
  import ChipPile from "./ChipPile.svelte";
  import type { Layout } from "./geometry";
  import { at } from "./motion";
  import type { Caption, Outcome } from "./outcome";
  import PlayingCard from "./PlayingCard.svelte";
  import type { SeatView, View } from "./types";
  import { briefHoldingName, holdingName, shortChips, stakesText, startingHandName } from "./wording";

  interface Props {
    view: View;
    layout: Layout;
    unit?: Unit;
    result: Outcome | null;
    /** The viewer's own hand so far. */
    own: SeatView | undefined;
    /** Bindable. */
    captionHeight: number;
  }

  let { view, layout, unit, result, own, captionHeight = $bindable() }: Props = $props();
  const { compact } = $derived(layout);
  const twoBoardScale = $derived(compact ? 0.64 : 0.74);
  const hints = $derived.by(() => {
    if (!own?.best) return own?.cards && view.board.length === 0 ? [startingHandName(own.cards)] : [];
    if (!view.double_board || !own.second_best) return [holdingName(own.best, own.low)];
    return [
      m.holdem_top_hand({ hand: briefHoldingName(own.best, own.low) }),
      m.holdem_bottom_hand({ hand: briefHoldingName(own.second_best, own.second_low) }),
    ];
  });
  const swept = $derived(view.pots.reduce((sum, pot) => sum + pot, 0));
</script>

{#snippet told({ who, headline, detail }: Caption)}
  <p class="result">
    <strong>
      {#if who}<FittedName name={who} />{/if} <span>{headline}</span>
    </strong>
    {#if detail}<span class="detail">{detail}</span>{/if}
  </p>
{/snippet}

{#if result?.sidePots}
  <div class={["at caption above", { compact }]} style={at(layout.pot)}>{@render told(result.main)}</div>
{:else if view.pot > 0}
  <div class={["at pot", { compact }]} style={at(layout.pot)}>
    {#if swept > 0 && !compact}<ChipPile amount={swept} />{/if}
    <span><small>{m.holdem_pot()}</small> {shortChips(view.pot, unit, compact ? 100_000 : 1_000_000)}</span>
  </div>
{/if}

<div
  class={["at boards", { compact }]}
  style={at(layout.board)}
  style:--card="max({layout.boardCardWidth * (view.second_board ? twoBoardScale : 1)}px, var(--least-text) *
  2.02)"
>
  {#each view.second_board ? [view.board, view.second_board] : [view.board] as board, run (run)}
    <div class="board" role="group" aria-label={run ? m.holdem_second_board() : m.holdem_board()}>
      {#each [0, 1, 2, 3, 4] as index (index)}
        {const card = $derived([...board, ...(run ? view.second_rest : view.rest)][index])}
        {const unplayed = $derived(card && index >= board.length)}
        <div
          class={["slot", { unplayed }]}
          role={unplayed ? "group" : undefined}
          aria-label={unplayed ? m.holdem_would_have_come() : undefined}
        >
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

<div class={["at caption below", { compact }]} style={at(layout.caption)} bind:clientHeight={captionHeight}>
  {#if result}
    {@render told(result.sidePots ?? result.main)}
  {:else}
    {#each hints as hint (hint)}
      <p class={["hint", { truncate: hints.length > 1 }]}>{hint}</p>
    {:else}
      <p class="print">
        {view.last_hand ? m.holdem_final_hand() : m.holdem_hand_hand({ hand: view.hand })} · {stakesText(
          view,
          unit,
        )}
      </p>
    {/each}
    {#if view.pots.length > 1 && hints.length < 2}
      <p class="truncate">
        {m.holdem_pots_amounts({
          amounts: view.pots.map((pot) => shortChips(pot, unit, 10_000)).join(" · "),
        })}
      </p>
    {/if}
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
  .pot.compact {
    padding: 0 8px;
    font-size: max(13px, var(--least-text));
    line-height: 20px;
  }
  small {
    font-size: max(11px, var(--least-text));
    font-weight: 500;
  }
  .boards.compact {
    --lift: 0;
  }
  .board {
    display: flex;
    gap: 4px;
  }
  /* The second board overlaps only the bottom of the first, so that the ranks stay visible. */
  .board + .board {
    position: relative;
    margin-top: calc(var(--card) * -0.45);
  }
  .slot {
    width: var(--card);
    height: calc(var(--card) * 1.4);
    border-radius: 11% / 8%;
    background: #0000001a;
    box-shadow: inset 0 0 0 1px #ffffff17;
  }
  .unplayed {
    outline: 1.5px dashed var(--on-felt);
    outline-offset: 1px;
    opacity: 0.65;
  }
  .caption {
    --half: 18px;
    width: max-content;
    max-width: 200px;
    font-size: max(11px, var(--least-text));
    line-height: 1.15;
    text-align: center;
  }
  .caption.compact {
    --half: 15px;
  }
  /* A caption that needs more lines grows away from the board. */
  div.caption.at.below {
    translate: -50% calc(-1 * var(--half));
  }
  div.caption.at.above {
    translate: -50% calc(8px - 100%);
  }
  .caption > p:first-child:not(.result) {
    padding-top: 2px;
  }
  .print {
    font-family: var(--font-display);
    letter-spacing: 0.06em;
    text-transform: uppercase;
    opacity: 0.8;
  }
  .hint {
    font-weight: 600;
  }
  .result {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    padding: 3px 8px;
    border-radius: 9px;
    background: #061a12d9;
    box-shadow: 0 0 0 1px #f2b95080;
  }
  .compact .result {
    padding-block: 1px;
  }
  /* Text that does not fit is cut off. The hand's log has all of it. */
  .detail {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  strong {
    display: flex;
    justify-content: center;
    gap: 0.3em;
    white-space: nowrap;
    color: #ffd98a;
    font-size: max(13px, var(--least-text));
  }
</style>
