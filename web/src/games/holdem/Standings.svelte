<script lang="ts">
  import type { Player, Standing } from "./types";
  import { chips } from "./wording";

  const { standings, nameOf }: { standings: Standing[]; nameOf: (player: Player) => string } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
<section class="panel" aria-labelledby="standings" tabindex="0">
  <h2 id="standings">Final standings</h2>
  <table>
    <thead>
      <tr><th>Player</th><th>Bought</th><th>Chips</th><th>Result</th></tr>
    </thead>
    <tbody>
      {#each standings as { player, bought, stack, net } (player)}
        <tr>
          <th scope="row" class="truncate">
            {standings.findIndex((other) => other.net === net) + 1}. {nameOf(player)}
          </th>
          <td>{chips(bought)}</td>
          <td>{chips(stack)}</td>
          <td class={{ up: net > 0, down: net < 0 }}>
            {["−", "", "+"][Math.sign(net) + 1]}{chips(Math.abs(net))}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</section>

<style>
  section {
    position: absolute;
    inset: 0;
    width: min(26rem, 92%);
    height: fit-content;
    max-height: 94%;
    margin: auto;
    overflow: auto;
    box-shadow: var(--shadow-lg);
  }
  table {
    width: 100%;
    margin-top: var(--space-2);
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
