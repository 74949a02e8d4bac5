<script lang="ts">
  import { m } from "#messages";
  import type { TableProps } from "../game";
  import type { TokenSet } from "./colours";
  import type { Habitat } from "./game";
  import Badge from "./map/Badge.svelte";
  import Name from "./Name.svelte";
  import type { Seat } from "./types";
  import { clockOf, isAway, timeLeft } from "./waiting";

  interface Props extends Pick<TableProps<Habitat>, "view" | "lobby" | "clocks"> {
    sets: TokenSet[];
    you: Seat | null;
    active: Seat | undefined;
    name: (who: { seat: Seat }) => string;
  }

  let { view, lobby, clocks, sets, you, active, name }: Props = $props();
</script>

<div class="strip">
  <ul aria-label={m.habitat_players()} class={{ crowded: view.players.length > 2 }}>
    {#each view.players as player (player.seat)}
      {const { seat, presence } = $derived(player)}
      {const clock = $derived(clockOf(seat, view, clocks))}
      <li aria-current={seat === active}>
        <span class="marks">
          {#each sets.filter((set) => set.seat === seat) as { index } (index)}<Badge {index} />{/each}
          {#if presence === "left"}
            <small>{m.habitat_has_left()}</small>
          {:else if isAway(player, lobby)}
            <small>{m.habitat_away()} {clock ? timeLeft(clock) : ""}</small>
          {/if}
        </span>
        <Name text={seat === you ? m.habitat_you() : name({ seat })} />
      </li>
    {/each}
  </ul>
</div>

<style>
  .strip {
    container-type: inline-size;
  }
  /* The columns grow evenly until each name fits, so a long name takes only what the others leave. */
  ul {
    display: grid;
    grid-auto-columns: minmax(0, max-content);
    grid-auto-flow: column;
    justify-content: center;
    gap: 2px;
    padding: var(--space-1);
  }
  li,
  .marks {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }
  li {
    padding: 2px var(--space-2);
    border-radius: var(--radius-full);
    font-size: var(--text-sm);
    font-weight: 600;
  }
  [aria-current="true"] {
    background: var(--accent-soft);
    box-shadow: inset 0 0 0 2px var(--accent);
  }
  small {
    color: var(--danger);
    font-size: var(--text-xs);
    font-variant-numeric: tabular-nums;
    line-height: 1;
    white-space: nowrap;
  }
  @container (max-width: 46rem) {
    .crowded li {
      flex-direction: column;
      gap: 0;
      padding: 3px 5px 1px;
      border-radius: var(--radius-sm);
      font-size: var(--text-xs);
    }
    .crowded .marks {
      gap: 2px;
      justify-content: center;
      min-width: 2rem;
      height: 1.375rem;
    }
    /* In a narrow column, the time goes under the player's status. */
    .crowded small {
      width: min-content;
      font-size: 0.6875rem;
      white-space: normal;
    }
  }
</style>
