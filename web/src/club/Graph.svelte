<script lang="ts">
  import type { ClubStandings, UserId } from "@parlor/client";
  import { m } from "#messages";
  import { DECIMAL_MARK, formatAmount } from "../app/amounts";
  import { corners, ticks } from "./graph";
  import { DAY } from "./wording";

  interface Props {
    table: ClubStandings;
    colours: Map<UserId, string>;
    highlighted?: UserId;
    nameOf: (person: UserId) => string;
  }

  let { table, colours, highlighted, nameOf }: Props = $props();

  const [HEIGHT, TOP, BOTTOM, RIGHT] = [230, 10, 24, 6];
  const LETTER_WIDTH = 7;
  /** With more nights than this, dots would hide the lines. */
  const MOST_DOTS = 30;

  let width = $state(300);
  const picked = $derived(table.rows.find(({ person }) => person === highlighted));
  // The highlighted line is last, so that it is drawn on top.
  const rows = $derived([
    ...table.rows.filter((row) => row !== picked && colours.has(row.person)),
    ...(picked ? [picked] : []),
  ]);
  const marks = $derived(ticks(rows.flatMap(({ history }) => history.map(([, total]) => total))));
  const label = (mark: number) =>
    formatAmount(mark, table.unit).replace(new RegExp(`[${DECIMAL_MARK}]0+(?!\\d)`), "");
  const left = $derived(10 + LETTER_WIDTH * Math.max(...marks.map((mark) => label(mark).length)));
  const [low, high] = $derived([marks[0] ?? 0, marks.at(-1) ?? 1]);
  const [first, last] = $derived([table.nights[0], table.nights.at(-1)].map((time) => DAY.format(time)));

  const x = (nights: number) => left + ((width - left - RIGHT) * nights) / table.nights.length;
  const y = (total: number) => TOP + ((HEIGHT - TOP - BOTTOM) * (high - total)) / (high - low);
</script>

<figure class="panel">
  <div bind:clientWidth={width}>
    <svg height={HEIGHT} role="img" aria-label={m.club_graph_of_each_players_total()}>
      {#each marks as mark (mark)}
        <line class={{ zero: mark === 0 }} x1={left} x2={width - RIGHT} y1={y(mark)} y2={y(mark)} />
        <text x={left - 6} y={y(mark) + 4} text-anchor="end">{label(mark)}</text>
      {/each}
      {#if first !== last}<text x={left} y={HEIGHT - 4}>{first}</text>{/if}
      <text x={width - RIGHT} y={HEIGHT - 4} text-anchor="end">{last}</text>
      {#each rows as row (row.person)}
        {const points = $derived(corners(row.history, table.nights.length))}
        <g class={{ faded: picked && row !== picked }} style:color={colours.get(row.person)}>
          <title>{nameOf(row.person)}</title>
          <polyline points={points.map(([nights, total]) => `${x(nights)},${y(total)}`).join(" ")} />
          {#each table.nights.length > MOST_DOTS ? [] : row.history as [night, total] (night)}
            <circle cx={x(night + 1)} cy={y(total)} r="3" />
          {/each}
        </g>
      {/each}
    </svg>
  </div>
  <figcaption class="muted">
    {table.unit ? m.club_results_night_by_night() : m.club_wins_night_by_night()}
    {picked ? m.club_name_is_highlighted({ name: nameOf(picked.person) }) : m.club_tap_name_to_pick_out()}
  </figcaption>
</figure>

<style>
  figure {
    padding: var(--space-3);
  }
  svg {
    display: block;
    width: 100%;
  }
  line {
    stroke: var(--border);
  }
  .zero {
    stroke: var(--border-strong);
  }
  text {
    fill: var(--text-muted);
    font-size: var(--text-xs);
  }
  polyline {
    fill: none;
    stroke: currentColor;
    stroke-width: 2.5;
    stroke-linejoin: round;
  }
  circle {
    fill: currentColor;
  }
  .faded {
    opacity: 0.2;
  }
  figcaption {
    margin-top: var(--space-2);
  }
</style>
