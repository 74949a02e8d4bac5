<script lang="ts">
  import FittedName from "../../FittedName.svelte";
  import type { Player, Standing } from "../types";
  import { chips, ordinal } from "../wording";

  interface Props {
    standings: Standing[];
    tournament: boolean;
    nameOf: (player: Player) => string;
  }

  const { standings, tournament, nameOf }: Props = $props();
  const anyCashedOut = $derived(standings.some(({ cashed_out }) => cashed_out > 0));
</script>

<table>
  <thead>
    <tr>
      <th>Player</th>
      {#if !tournament}<th>Bought</th>{/if}
      {#if anyCashedOut}<th>Taken off</th>{/if}
      <th>Chips</th>
      <th>{tournament ? "Place" : "Result"}</th>
    </tr>
  </thead>
  <tbody>
    {#each standings as { player, bought, stack, in_pot, cashed_out, net, place } (player)}
      <tr>
        <th scope="row"><FittedName name={nameOf(player)} /></th>
        {#if !tournament}<td>{chips(bought)}</td>{/if}
        {#if anyCashedOut}<td>{chips(cashed_out)}</td>{/if}
        <td>{chips(stack + in_pot)}</td>
        {#if tournament}
          <td class={{ up: place === 1 }}>{place ? ordinal(place) : "Playing"}</td>
        {:else}
          <td class={{ up: net > 0, down: net < 0 }}>
            {["−", "", "+"][Math.sign(net) + 1]}{chips(Math.abs(net))}
          </td>
        {/if}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: var(--text-sm);
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  thead {
    color: var(--text-muted);
    font-size: var(--text-xs);
  }
  tbody tr {
    border-top: 1px solid var(--border);
  }
  th,
  td {
    padding: 6px 0 6px var(--space-3);
  }
  th:first-child {
    width: 100%;
    max-width: 0;
    padding-left: 0;
    text-align: left;
  }
  .up,
  .down {
    color: var(--good);
    font-weight: 700;
  }
  .down {
    color: var(--danger);
  }
</style>
