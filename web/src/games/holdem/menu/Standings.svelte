<script lang="ts">
  import { m } from "#messages";
  import { formatAmount } from "../../../app/amounts";
  import FittedName from "../../FittedName.svelte";
  import { chipsOf, ranked } from "../tournament/field";
  import type { Options, Player, Standing } from "../types";
  import { ordinal } from "../wording";
  import Net from "./Net.svelte";

  interface Props {
    standings: Standing[];
    options: Options;
    nameOf: (player: Player) => string;
  }

  const { standings, options, nameOf }: Props = $props();
  const { unit, tournament } = $derived(options);
  const money = (amount = 0) => formatAmount(amount, unit);
  const anyCashedOut = $derived(standings.some(({ cashed_out }) => cashed_out > 0));
  const isPlaying = $derived(standings.some(({ place }) => place === null));
  /** Without a buy-in and with one prize, the prize is just the winner's chips. */
  const hasPrizes = $derived(Boolean(tournament && (tournament.buy_in || tournament.prizes.length > 1)));
</script>

<table>
  <thead>
    <tr>
      <th>{m.holdem_player()}</th>
      {#if tournament}
        {#if isPlaying || !hasPrizes}<th>{m.holdem_chips()}</th>{/if}
        <th>{m.holdem_place()}</th>
        {#if hasPrizes}
          {#if !isPlaying}<th>{m.holdem_paid()}</th>{/if}
          <th>{m.holdem_won()}</th>
        {/if}
      {:else}
        <th>{m.holdem_bought()}</th>
        {#if anyCashedOut}<th>{m.holdem_taken_off()}</th>{/if}
        <th>{m.holdem_chips()}</th>
        <th>{m.holdem_result()}</th>
      {/if}
    </tr>
  </thead>
  <tbody>
    {#each tournament ? ranked(standings) : standings as standing (standing.player)}
      {const { player, bought, cashed_out, net, place, paid, prize = 0, bounties = 0 } = $derived(standing)}
      <tr>
        <th scope="row"><FittedName name={nameOf(player)} /></th>
        {#if tournament}
          {#if isPlaying || !hasPrizes}<td>{formatAmount(chipsOf(standing))}</td>{/if}
          <td class={{ first: place === 1 }}>
            {place ? ordinal(place) : chipsOf(standing) > 0 ? m.holdem_playing() : m.holdem_out()}
          </td>
          {#if hasPrizes}
            {#if !isPlaying}<td>{money(paid)}</td>{/if}
            <td>
              {prize + bounties > 0 ? money(prize + bounties) : "–"}
              {#if bounties > 0}<small>{m.holdem_amount_in_bounties({ amount: money(bounties) })}</small>{/if}
            </td>
          {/if}
        {:else}
          <td>{money(bought)}</td>
          {#if anyCashedOut}<td>{money(cashed_out)}</td>{/if}
          <td>{money(chipsOf(standing))}</td>
          <td><Net amount={net} {unit} /></td>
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
  .first {
    color: var(--good);
    font-weight: 700;
  }
  small {
    display: block;
    color: var(--text-muted);
    font-size: var(--text-xs);
    white-space: nowrap;
  }
</style>
