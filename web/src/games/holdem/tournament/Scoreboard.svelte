<script lang="ts">
  import { m } from "#messages";
  import { formatAmount } from "../../../app/amounts";
  import type { TableProps } from "../../game";
  import type { Holdem } from "../game";
  import type { View } from "../types";
  import { ordinal, shortChips, stakesText } from "../wording";
  import { averageStack } from "./field";
  import { minutesToBreak, nextLevel } from "./schedule";
  import { timeLeft } from "./time-left";

  /** The clock, the blinds, the players left and the prizes. `view` may lag, so as not to give a result away. */
  const { table, view }: { table: TableProps<Holdem>; view: View } = $props();
  const { options, clocks, shared } = $derived(table);
  const { level, paused } = $derived(table.view);
  const schedule = $derived(options.tournament);
  const field = $derived(view.tournament);
  const next = $derived(schedule && level ? nextLevel(schedule, level) : undefined);
  const stakes = $derived(level?.on_break ? next : schedule?.levels[(level?.number ?? 1) - 1]);

  /** A shared screen cannot be scrolled. */
  const MOST_PRIZES_SHOWN = 9;
  const prizes = $derived(field?.prizes.slice(0, shared ? MOST_PRIZES_SHOWN : undefined) ?? []);
</script>

{#if schedule && field && level}
  {const toBreak = $derived(level.on_break ? undefined : minutesToBreak(schedule, level))}
  <section class={{ shared, alone: shared && view.table === null }} aria-label={m.holdem_tournament_clock()}>
    <div class="main">
      <div>
        <p class="label">
          {level.on_break ? m.holdem_break() : m.holdem_level_level({ level: level.number })}{paused
            ? ` · ${m.holdem_paused()}`
            : ""}
        </p>
        <p class="large" role="timer">{timeLeft(level, clocks) ?? m.holdem_last_level()}</p>
        {#if toBreak}<p>{m.holdem_break_in_minutes_min({ minutes: toBreak })}</p>{/if}
      </div>
      {#if stakes}
        <div>
          <p class="label">{level.on_break ? m.holdem_next_blinds() : m.holdem_blinds()}</p>
          <p class="large">{stakesText({ ...stakes, ante: 0 })}</p>
          {#if stakes.ante > 0}<p>{m.holdem_ante_amount({ amount: shortChips(stakes.ante) })}</p>{/if}
          {#if next && !level.on_break}<p>{m.holdem_next_blinds_label({ blinds: stakesText(next) })}</p>{/if}
        </div>
      {/if}
      <div>
        <p class="label">{m.holdem_players_left()}</p>
        <p class="large">{field.left}<small>/{field.entries}</small></p>
        <p>{m.holdem_average_amount({ amount: shortChips(averageStack(view.standings)) })}</p>
      </div>
    </div>
    <ul aria-label={m.holdem_prizes()}>
      {#each prizes as prize, index (index)}
        <li><span class="label">{ordinal(index + 1)}</span> <b>{formatAmount(prize, options.unit)}</b></li>
      {/each}
      {#if prizes.length < field.prizes.length}<li>
          {m.holdem_count_places_paid({ count: field.prizes.length })}
        </li>{/if}
      {#if schedule.bounty > 0}
        <li>
          <span class="label">{m.holdem_bounty()}</span> <b>{formatAmount(schedule.bounty, options.unit)}</b>
        </li>
      {/if}
    </ul>
    {#if field.hand_for_hand}<p class="news">{m.holdem_hand_for_hand_each_table()}</p>{/if}
    {#if field.entry_open}
      <p>
        {schedule.rebuys > 0
          ? m.holdem_late_entry_and_rebuys_through({ open_levels: schedule.open_levels })
          : m.holdem_late_entry_through_level_open({ open_levels: schedule.open_levels })}
      </p>
    {/if}
  </section>
{/if}

<style>
  section {
    --large: clamp(1.5rem, 7cqw, 3rem);
    display: grid;
    gap: var(--space-2);
    padding: var(--space-3);
    border-radius: var(--radius-md);
    background: var(--felt-edge);
    color: var(--on-felt);
    font-size: var(--text-sm);
    font-variant-numeric: tabular-nums;
    text-align: center;
    container-type: inline-size;
  }
  .shared {
    gap: 0;
    padding: var(--space-2);
    border-radius: 0;
    font-size: var(--text-md);
  }
  .alone {
    --large: 9cqw;
    gap: var(--space-2);
    padding: var(--space-4);
    font-size: var(--text-lg);
  }
  .main,
  ul {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-evenly;
    gap: 0 var(--space-4);
  }
  ul {
    justify-content: center;
    padding-top: var(--space-1);
    border-top: 1px solid #fff3;
  }
  .label,
  .news {
    color: var(--gold);
    font-weight: 600;
  }
  .large {
    font-size: var(--large);
    font-weight: 700;
    line-height: 1.1;
    white-space: nowrap;
  }
  @container (width < 24rem) {
    .main {
      justify-content: space-between;
      gap: var(--space-1) var(--space-2);
      font-size: var(--text-xs);
    }
    .main > div {
      flex: auto;
    }
  }
  small {
    font-size: 0.55em;
  }
</style>
