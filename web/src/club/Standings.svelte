<script lang="ts">
  import type { ClubStanding, Statistic, UserId } from "@parlor/client";
  import { m } from "#messages";
  import { percent } from "../app/formats";
  import { formatAmount } from "../app/amounts";
  import { catalog } from "../app/catalog.svelte";
  import { explain } from "../app/explain.svelte";
  import { toasts } from "../app/toasts.svelte";
  import Amount from "./Amount.svelte";
  import Download from "./Download.svelte";
  import { lineColours } from "./graph";
  import Graph from "./Graph.svelte";
  import type { OpenClub } from "./open-club.svelte";
  import { rankingName, statisticName } from "./wording";

  let { club }: { club: OpenClub } = $props();
  /** The chosen table's unit, as JSON. */
  let rankedBy = $state<string>();
  let highlighted = $state<UserId>();

  const { season = "all" as const, game } = $derived(club.selection);
  const tables = $derived.by(() => {
    const all = club.books.standings;
    // Where one unit's table has every night, it shows the wins too.
    return all.length === 2 && all[0]?.nights.length === all[1]?.nights.length ? all.slice(0, 1) : all;
  });
  const table = $derived(tables.find(({ unit }) => JSON.stringify(unit) === rankedBy) ?? tables[0]);
  const colours = $derived(lineColours(table?.rows ?? [], club.view.you));

  function select(season: number | "all", game?: string) {
    club.select(season, game).catch((error: unknown) => explain(error).then(toasts.show));
  }

  function figure({ statistics }: ClubStanding, { kind }: Statistic, index: number): string {
    const value = statistics[index] ?? null;
    if (value === null) return "–";
    return kind === "percent" ? percent(value) : formatAmount(value, kind === "amount" ? table?.unit : null);
  }
</script>

<div class="filters">
  <select aria-label={m.club_season()} bind:value={() => season, (chosen) => select(chosen, game)}>
    {#each club.view.seasons.toReversed() as { id, name } (id)}<option value={id}>{name}</option>{/each}
    <option value="all">{m.club_all_time()}</option>
  </select>
  {#if club.books.games.length > 1 || game}
    <select
      aria-label={m.club_game()}
      bind:value={() => game ?? "", (chosen) => select(season, chosen || undefined)}
    >
      <option value="">{m.club_all_games()}</option>
      {#each club.books.games as id (id)}<option value={id}>{catalog.name(id)}</option>{/each}
    </select>
  {/if}
  {#if tables.length > 1}
    <select
      aria-label={m.club_ranking()}
      bind:value={() => JSON.stringify(table?.unit), (unit) => (rankedBy = unit)}
    >
      {#each tables as { unit } (JSON.stringify(unit))}
        <option value={JSON.stringify(unit)}>{rankingName(unit)}</option>
      {/each}
    </select>
  {/if}
</div>

{#if table}
  <div class="results">
    <div class="panel">
      <table class="ranking" aria-label={m.club_standings()}>
        <thead>
          <tr>
            <th scope="col"><span class="visually-hidden">{m.club_rank()}</span></th>
            <th scope="col" class="name">{m.club_player()}</th>
            <th scope="col">{m.club_nights()}</th>
            <th scope="col">{m.club_wins()}</th>
            {#if table.unit}<th scope="col">{m.club_result()}</th>{/if}
          </tr>
        </thead>
        <tbody>
          {#each table.rows as { person, rank, history, wins, net } (person)}
            <tr class={{ you: person === club.view.you }}>
              <td>{rank}</td>
              <th scope="row" class="name">
                <button
                  class="row"
                  aria-pressed={highlighted === person}
                  onclick={() => (highlighted = highlighted === person ? undefined : person)}
                >
                  <span class="swatch" style:background={colours.get(person)}></span>
                  <span class="truncate">{club.nameOf(person)}</span>
                </button>
              </th>
              <td>{history.length}</td>
              <td>{wins}</td>
              {#if net !== null}<td><Amount amount={net} unit={table.unit} /></td>{/if}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
    <Graph {table} {colours} {highlighted} nameOf={club.nameOf} />
  </div>

  {#if table.statistics.length > 0}
    <section class="panel statistics">
      <h2>{m.club_statistics()}</h2>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (A keyboard must be able to scroll it.) -->
      <div class="scrolls" role="group" aria-label={m.club_statistics()} tabindex="0">
        <table aria-label={m.club_statistics()}>
          <thead>
            <tr>
              <th scope="col" class="name">{m.club_player()}</th>
              {#each table.statistics as statistic, index (index)}<th scope="col">
                  {statisticName(statistic)}
                </th>{/each}
            </tr>
          </thead>
          <tbody>
            {#each table.rows as row (row.person)}
              <tr class={{ you: row.person === club.view.you }}>
                <th scope="row" class="name truncate">{club.nameOf(row.person)}</th>
                {#each table.statistics as statistic, index (index)}<td>
                    {figure(row, statistic, index)}
                  </td>{/each}
              </tr>
            {/each}
          </tbody>
        </table>
      </div>
      {#if table.statistics.some(({ name }) => name === "voluntary")}
        <p class="muted">
          {m.club_vpip_is_how_often_player()}
        </p>
      {/if}
    </section>
  {/if}
  <Download {club} file="standings" />
{:else}
  <p class="panel">
    {club.books.games.length > 0
      ? m.club_no_night_counts_here_yet()
      : m.club_standings_begin_when_clubs_first()}
  </p>
{/if}

<style>
  .filters {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
  }
  .filters select {
    flex: 1 1 9rem;
    max-width: 14rem;
  }
  .results {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    align-items: start;
    gap: var(--space-4);
  }
  .panel:has(table) {
    padding: var(--space-3);
  }
  table {
    width: 100%;
    border-spacing: 0;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: var(--space-2) var(--space-1);
    background: var(--surface);
    text-align: right;
  }
  thead th {
    color: var(--text-muted);
    font-size: var(--text-xs);
    vertical-align: bottom;
  }
  tbody tr > * {
    border-top: 1px solid var(--border);
  }
  .you > * {
    background: var(--accent-soft);
  }
  .name {
    font-weight: 600;
    text-align: left;
  }
  /* The name takes the width that the figures leave. */
  .ranking .name {
    width: 100%;
    max-width: 0;
  }
  .ranking tr > :nth-child(5) {
    padding-left: var(--space-3);
  }
  .ranking tbody .name {
    padding-block: 0;
  }
  button {
    width: 100%;
    min-height: 2.5rem;
    padding: 0;
    border: 0;
    background: none;
  }
  [aria-pressed="true"] {
    text-decoration: underline;
  }
  .swatch {
    flex: none;
    width: 0.7rem;
    height: 0.7rem;
    border-radius: 50%;
    background: var(--border);
  }
  .statistics {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }
  .scrolls {
    overflow-x: auto;
  }
  .scrolls td {
    white-space: nowrap;
  }
  .scrolls :is(th, td) {
    padding-inline: var(--space-2);
  }
  .scrolls .name {
    position: sticky;
    left: 0;
    max-width: 7rem;
  }
</style>
