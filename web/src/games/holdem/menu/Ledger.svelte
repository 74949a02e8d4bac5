<script lang="ts">
  import { m } from "#messages";
  import { formatAmount } from "../../../app/amounts";
  import { download } from "../../../app/download";
  import { Task } from "../../../app/task.svelte";
  import Problem from "../../../widgets/Problem.svelte";
  import type { TableProps } from "../../game";
  import type { Holdem } from "../game";
  import type { Chips, Player } from "../types";
  import Standings from "./Standings.svelte";

  const { table }: { table: TableProps<Holdem> } = $props();
  const { view, options, lobby, room, shared, report, nameOf } = $derived(table);
  const task = new Task();
  const files = {
    "ledger.csv": m.holdem_ledger_csv(),
    "hands.txt": m.holdem_hands_text(),
    "hands.phhs": m.holdem_hands_phh(),
  };

  // Only a change in someone's result changes who pays whom. A tournament is settled at its end, if it has a buy-in.
  const isSettled = $derived(
    !options.tournament || (options.tournament.buy_in && lobby.status === "finished"),
  );
  const results = $derived(
    isSettled ? view.standings.map(({ player, net }) => `${player}:${net}`).join() : "",
  );
  const transfers = $derived.by(async () => {
    if (!results) return [];
    const ledger = JSON.parse(await report("ledger.json")) as {
      transfers: { from: Player; to: Player; amount: Chips }[];
    };
    return ledger.transfers;
  });

  async function save(name: string) {
    // Decoding drops the byte order mark, without which Excel garbles names.
    download(`${room}-${name}`, (name.endsWith(".csv") ? "\ufeff" : "") + (await report(name)));
  }
</script>

<Standings standings={view.standings} {options} {nameOf} />
{#await transfers then debts}
  {#if debts.length > 0}
    <div>
      <h3>{m.holdem_who_pays_whom()}</h3>
      <ul aria-label={m.holdem_who_pays_whom()}>
        {#each debts as { from, to, amount } (`${from} ${to}`)}
          <li class="row">
            <span class="grow">{m.holdem_from_pays_to({ from: nameOf(from), to: nameOf(to) })}</span>
            <b>{formatAmount(amount, options.unit)}</b>
          </li>
        {/each}
      </ul>
    </div>
  {/if}
{:catch}
  <p class="problem">{m.holdem_who_pays_whom_could_not_be_fetched()}</p>
{/await}
{#if !shared}<div class="row" role="group" aria-label={m.holdem_downloads()}>
    {#each Object.entries(files) as [name, label] (name)}
      <button class="button small grow" disabled={task.busy} onclick={() => task.run(() => save(name))}>
        {label}
      </button>
    {/each}
  </div>{/if}
<Problem {task} />

<style>
  li {
    padding-top: var(--space-1);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
  b {
    flex: none;
  }
</style>
