<script lang="ts">
  import { m } from "#messages";
  import type { Unit } from "../../app/amounts";
  import FittedName from "../FittedName.svelte";
  import type { Clock } from "../game";
  import type { Point } from "./geometry";
  import { badge } from "./outcome";
  import PlayingCard from "./PlayingCard.svelte";
  import TurnClock from "./TurnClock.svelte";
  import type { Card, SeatView, View } from "./types";
  import { isOmaha, shortChips } from "./wording";

  interface Props {
    seat: SeatView;
    name: string;
    own: boolean;
    compact: boolean;
    away: boolean;
    clock: Clock<unknown> | undefined;
    view: View;
    unit?: Unit;
    finished: boolean;
    /** The seat's chance of winning an all-in. */
    chance: string | undefined;
    winning: Card[];
    /** The offset from this seat to the point from which cards are dealt. */
    dealer: Point;
  }

  const { seat, name, own, compact, away, clock, view, unit, finished, chance, winning, dealer }: Props =
    $props();
  const acting = $derived(view.turn === seat.seat);
  const hand = $derived(view.hand);
  const omaha = $derived(isOmaha(view.variant));
  const place = $derived(view.standings.find(({ player }) => player === seat.player)?.place ?? null);
  const live = $derived(seat.involvement === "live" || seat.involvement === "all_in");
  const cards = $derived(seat.cards ?? (live ? Array<null>(omaha ? 4 : 2).fill(null) : []));
  const mark = $derived(finished || chance || (acting && !away) ? null : badge(seat, away, place));
</script>

<div
  class={["seat", { own, compact, omaha, acting, live, open: seat.cards, winner: seat.won > 0 }]}
  role="group"
  aria-label={name}
>
  {#if cards.length === 0}
    <span class="avatar" style:--hue={seat.player * 67 + 20} aria-hidden="true">{[...name][0]}</span>
  {/if}
  {#key hand}
    <div class="cards" style:--from="{dealer.x}px, {dealer.y}px">
      {#each cards as card, index (index)}
        <div class="card" style:animation-delay="{index * 160 + seat.seat * 30}ms">
          <PlayingCard {card} {winning} covered={omaha && index < 3} />
        </div>
      {/each}
    </div>
  {/key}
  <div class="plate">
    <span class={["name", { replaced: mark && own && compact }]}><FittedName {name} /></span>
    <span class="chips">
      {#if !chance}
        {shortChips(seat.stack, unit, 1_000_000)}
      {:else}
        {#if seat.stack > 0}<small>{shortChips(seat.stack, unit, 1000)}</small>{/if}
        <span class="chance" title={m.holdem_chance_to_win()}>{chance}</span>
      {/if}
    </span>
    {#if mark}<span class="badge {mark.tone}">{mark.text}</span>{/if}
    {#if acting && clock}
      <TurnClock
        {clock}
        bankSeconds={view.question === "bet" ? seat.time_bank_seconds : 0}
        inBank={view.in_time_bank}
      />
    {/if}
  </div>
</div>

<style>
  .seat {
    --card: 29px;
    position: relative;
    height: 100%;
    text-align: center;
  }
  .open {
    --card: 35px;
  }
  .own {
    --card: 50px;
  }
  .cards {
    position: absolute;
    inset: 2px 0 auto;
    display: flex;
    justify-content: center;
  }
  .open:not(.own) .cards {
    --lift: 0;
    top: -1px;
  }
  .seat:not(.open) .cards {
    top: 7px;
  }
  .seat:not(.live) .cards {
    filter: brightness(0.6) saturate(0.6);
  }
  .card {
    flex: none;
    width: var(--card);
    margin: 0 -1px;
    rotate: -4deg;
    animation: deal 450ms var(--ease) backwards;
  }
  .card + .card {
    rotate: 4deg;
  }
  .omaha.open:not(.own) {
    --card: 30px;
  }
  .omaha.own {
    --card: 40px;
  }
  .omaha.own:not(.compact) .cards {
    top: 12px;
  }
  .omaha .card {
    rotate: none;
  }
  .omaha .card + .card {
    margin-left: calc(var(--card) * -0.46);
  }
  .avatar {
    position: absolute;
    bottom: 30px;
    left: calc(50% - 20px);
    width: 40px;
    height: 40px;
    border: 2px solid #fff3;
    border-radius: 50%;
    background: hsl(var(--hue) 28% 30%);
    color: #fff;
    font: 700 15px/24px var(--font-display);
    text-transform: uppercase;
  }
  .plate {
    position: absolute;
    inset: auto 0 0;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    height: 37px;
    padding: 0 5px 1px;
    border-radius: 9px;
    background: linear-gradient(#302925, #171311);
    color: #b9ad9f;
    line-height: 1.2;
    box-shadow:
      inset 0 0 0 1px #ffffff26,
      0 3px 8px #0006;
    transition: box-shadow var(--quick);
  }
  .name {
    font-size: max(11.5px, var(--least-text));
    font-weight: 500;
  }
  .chips {
    font-size: max(13px, var(--least-text));
    font-weight: 700;
  }
  .live .plate {
    color: #fff8ea;
  }
  .live .chips {
    color: #ffd98a;
  }
  .acting .plate,
  .winner .plate {
    box-shadow:
      0 0 0 2px var(--gold),
      0 0 16px 2px #f2b95099;
  }
  .winner .plate,
  .winner .chips {
    background: var(--gold);
    color: var(--on-gold);
  }
  .badge {
    position: absolute;
    top: -12px;
    left: 50%;
    padding: 0 5px;
    border-radius: 8px;
    background: #4b433d;
    color: #fff;
    font-size: max(11px, var(--least-text));
    font-weight: 700;
    line-height: 14px;
    white-space: nowrap;
    translate: -50%;
    box-shadow: 0 1px 2px #0008;
  }
  /* The clock takes the right half. */
  .acting .badge {
    left: -2px;
    translate: none;
  }
  .chips:has(.chance) {
    white-space: nowrap;
  }
  small {
    font-size: max(11px, var(--least-text));
  }
  .chance {
    padding: 0 4px;
    border-radius: 7px;
    background: #fffdf4;
    color: #14532d;
    font-size: max(12px, var(--least-text));
  }
  .calm {
    background: #20649e;
  }
  .loud {
    background: #b8430f;
  }
  .compact {
    --card: 24px;
  }
  .compact.open {
    --card: 31px;
  }
  .compact.omaha.open:not(.own) {
    --card: 28px;
  }
  .compact.own {
    --card: 40px;
  }
  .compact.own .cards {
    --lift: 0;
    top: 0;
  }
  .compact .plate {
    height: 30px;
    padding-inline: 3px;
    line-height: 1.1;
  }
  .compact .avatar {
    bottom: 20px;
    left: calc(50% - 17px);
    width: 34px;
    height: 34px;
    line-height: 20px;
  }
  /* Above the plate, the badge would hide the suits of your own cards, so it takes the place of your name. */
  .compact.own .badge {
    top: 0;
  }
  .replaced {
    visibility: hidden;
  }
  @keyframes deal {
    from {
      opacity: 0;
      transform: translate(var(--from)) rotate(140deg) scale(0.6);
    }
  }
</style>
