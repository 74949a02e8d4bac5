<script lang="ts">
  import type { TokenSet } from "./colours";
  import Badge from "./map/Badge.svelte";
  import type { Seat, SeatView } from "./types";

  interface Props {
    players: SeatView[];
    sets: TokenSet[];
    you: Seat | null;
    active: Seat | undefined;
    name: (who: { seat: Seat }) => string;
  }

  let { players, sets, you, active, name }: Props = $props();
</script>

<ul aria-label="Players" class={{ crowded: players.length > 3 }}>
  {#each players as { seat, presence } (seat)}
    <li aria-current={seat === active}>
      {#each sets.filter((set) => set.seat === seat) as { index } (index)}<Badge {index} />{/each}
      <span class="truncate">{seat === you ? "You" : name({ seat })}</span>
      {#if presence !== "playing"}<small>{presence === "left" ? "left" : "away"}</small>{/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    display: flex;
    justify-content: center;
    gap: 2px;
    padding: var(--space-1);
  }
  li {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    min-width: 0;
    padding: 2px 6px;
    border-radius: var(--radius-full);
    font-size: var(--text-sm);
    font-weight: 600;
  }
  [aria-current="true"] {
    background: var(--accent-soft);
    box-shadow: inset 0 0 0 2px var(--accent);
  }
  @media (max-width: 34rem) {
    .crowded li {
      flex: 1;
      flex-direction: column;
      gap: 0;
      padding-inline: 2px;
      border-radius: var(--radius-sm);
      font-size: var(--text-xs);
    }
    .crowded span {
      max-width: 100%;
    }
  }
  small {
    color: var(--danger);
  }
</style>
