<script lang="ts">
  import { m } from "#messages";
  import { formatAmount, type Unit } from "../../../app/amounts";
  import FittedName from "../../FittedName.svelte";
  import CardList from "../CardList.svelte";
  import Net from "../menu/Net.svelte";
  import PlayingCard from "../PlayingCard.svelte";
  import type { View } from "../types";
  import { holdingName, stakesText, variantNames } from "../wording";
  import type { Part, PastHand, Win } from "./past-hand";

  /** `ending` is the table as it stood after the hand, once that has been fetched. */
  const { hand, ending, unit }: { hand: PastHand; ending?: View; unit?: Unit } = $props();
  const { start, boards, rest, parts, pots, streets } = $derived(hand);
  const ranked = $derived(parts.toSorted((a, b) => b.cards.length - a.cards.length || b.net - a.net));

  /** The cards must match, because a player who was moved at once has a view of another table. */
  function holdings({ seat, cards, end }: Part): string[] {
    const seats = [...(ending?.seats ?? []), ...(ending?.vacated ?? [])];
    const held = seats.find((it) => it?.seat === seat && it.cards?.join() === cards.join());
    if (end) return [end === "folded" ? m.holdem_folded() : m.holdem_mucked()];
    if (!held?.best) return [];
    const first = holdingName(held.best, held.low);
    return held.second_best
      ? [
          m.holdem_top_hand({ hand: first }),
          m.holdem_bottom_hand({ hand: holdingName(held.second_best, held.second_low) }),
        ]
      : [first];
  }

  function share(win: Win, wins: Win[]): string {
    const board = boards.length > 1 && (win.board ? m.holdem_bottom() : m.holdem_top());
    const half =
      wins.some((it) => it.low && it.board === win.board) && (win.low ? m.holdem_low() : m.holdem_high());
    const why = [board, half].filter(Boolean).join(", ");
    const name = parts.find(({ seat }) => seat === win.seat)?.name;
    return `${name}${wins.length > 1 ? ` ${formatAmount(win.amount, unit)}` : ""}${why && ` (${why})`}`;
  }
</script>

<article class="stack">
  <header>
    <h3>{m.holdem_hand_hand({ hand: start.hand })}</h3>
    <p class="muted">
      {variantNames[start.variant]} · {start.bomb_pot ? m.holdem_bomb_pot() : stakesText(start, unit)}
    </p>
  </header>

  {#if boards[0]?.length || rest[0]?.length}
    <div class="felt">
      {#each boards as board, row (row)}
        <div class="board" role="group" aria-label={row ? m.holdem_second_board() : m.holdem_board()}>
          {#each board as card (card)}<div><PlayingCard {card} winning={[]} /></div>{/each}
          {#each rest[row] ?? [] as card (card)}
            <div class="unplayed" role="group" aria-label={m.holdem_would_have_come()}>
              <PlayingCard {card} winning={[]} />
            </div>
          {/each}
        </div>
      {/each}
      {#if rest[0]?.length}<p>{m.holdem_faded_cards_would_have_come_sentence()}</p>{/if}
    </div>
  {/if}

  <ul aria-label={m.holdem_pots()}>
    {#each pots as { amount, wins }, index (index)}
      <li>
        <strong>
          {pots.length === 1
            ? m.holdem_pot()
            : index === 0
              ? m.holdem_main_pot()
              : m.holdem_side_pot_number({ number: index })}
          {formatAmount(amount, unit)}:
        </strong>
        {wins.map((win) => share(win, wins)).join(", ")}
      </li>
    {/each}
  </ul>

  <ul class="players" aria-label={m.holdem_players()}>
    {#each ranked as part (part.seat)}
      <li>
        <div class="row">
          <strong class="grow"><FittedName name={part.name} /></strong>
          <span><CardList cards={part.cards} /></span>
          <span class="net"><Net amount={part.net} {unit} /></span>
        </div>
        {#each holdings(part) as text (text)}<p class="muted">{text}</p>{/each}
        {#if part.cards.length > 0 && !part.shown}<p class="muted">
            {m.holdem_only_you_saw_these_cards()}
          </p>{/if}
      </li>
    {/each}
  </ul>

  {#each streets as { name, pot, cards, lines } (name)}
    <div role="group" aria-label={name}>
      <h4 class="row">
        {name}
        <span class="grow">
          {#each cards as row, index (index)}<span class="cards"><CardList cards={row} /></span>{/each}
        </span>
        {#if pot > 0}<span class="muted">
            {m.holdem_pot_amount({ amount: formatAmount(pot, unit) })}
          </span>{/if}
      </h4>
      {#each lines as line, index (index)}
        <p class={line.tone}>{line.text} <CardList cards={line.cards} /></p>
      {/each}
    </div>
  {/each}
</article>

<style>
  article {
    gap: var(--space-3);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 var(--space-2);
  }
  .felt {
    display: grid;
    justify-content: center;
    gap: var(--space-1);
    padding: var(--space-2);
    border-radius: var(--radius-md);
    background: var(--felt-edge);
    color: var(--on-felt);
    text-align: center;
  }
  .board {
    display: grid;
    grid-auto-columns: 2.5rem;
    grid-auto-flow: column;
    gap: var(--space-1);
  }
  .unplayed {
    opacity: 0.6;
  }
  .players li {
    padding-block: var(--space-1);
    border-top: 1px solid var(--border);
    line-height: 1.25;
  }
  .players span {
    flex: none;
  }
  .net {
    min-width: 3.25rem;
    text-align: right;
  }
  .cards {
    display: block;
  }
  h4 {
    margin: 0 0 var(--space-1);
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius-sm);
    background: var(--surface-sunken);
  }
  [role="group"] > p {
    padding-inline: var(--space-2);
  }
  .win {
    color: var(--good);
    font-weight: 600;
  }
  /* A phone held sideways has the pots beside the board. */
  @media (min-width: 34rem) and (max-height: 30rem) {
    article {
      grid-template-columns: auto minmax(0, 1fr);
      gap: var(--space-2) var(--space-4);
    }
    article > :not(.felt, .felt + ul) {
      grid-column: 1 / -1;
    }
  }
</style>
