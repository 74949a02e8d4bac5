<script lang="ts">
  import type { Debt, Payment, Unit } from "@parlor/client";
  import { m } from "#messages";
  import { MOMENT } from "../app/dates";
  import { formatAmount } from "../app/amounts";
  import { Task } from "../app/task.svelte";
  import Amount from "./Amount.svelte";
  import Download from "./Download.svelte";
  import type { OpenClub } from "./open-club.svelte";
  import OtherPayment from "./OtherPayment.svelte";
  import Rows from "./Rows.svelte";
  import { BOTS, unitName } from "./wording";

  let { club }: { club: OpenClub } = $props();
  const PAYMENTS_AT_FIRST = 8;
  let recording = $state(false);
  let showingAll = $state(false);
  const task = new Task({ toast: true });
  const { balances, payments, last_payment: seen } = $derived(club.books);

  const hasBots = ({ from, to }: Debt) => from === BOTS || to === BOTS;
  const inUnit = (unit: Unit) => (balances.length > 1 ? ` (${unitName(unit)})` : "");
  const markPaid = (debt: Debt, unit: Unit) =>
    task.run(() => club.after(club.api.markPaid(club.id, { ...debt, unit, seen })));
  const undo = ({ number }: Payment) => task.run(() => club.after(club.api.undoPayment(club.id, number)));
</script>

{#each balances as { unit, open, transfers } (JSON.stringify(unit))}
  <div class="sides">
    <Rows title={m.club_to_settle_up() + inUnit(unit)}>
      {#each transfers as debt (`${debt.from} ${debt.to}`)}
        <li>
          <p class="grow">
            {debt.from === BOTS
              ? m.club_bots_owe_to({ to: club.nameOf(debt.to) })
              : m.club_from_owes_to({ from: club.nameOf(debt.from), to: club.nameOf(debt.to) })}
            <span class="amount">{formatAmount(debt.amount, unit)}</span>
          </p>
          {#if club.mayRecord(debt)}
            <button class="button small" disabled={task.busy} onclick={() => markPaid(debt, unit)}>
              {hasBots(debt) ? m.club_write_off() : m.club_mark_as_paid()}
            </button>
          {/if}
        </li>
      {:else}
        <li>
          {open.length > 0 ? m.club_transfers_are_suggested_only_for_units() : m.club_everyone_is_even()}
        </li>
      {/each}
    </Rows>
    {#if open.length > 0}
      <Rows title={m.club_balances() + inUnit(unit)} note={m.club_all_nights_less_what_has_been()}>
        {#each open as { person, amount } (person)}
          <li><span class="grow">{club.nameOf(person)}</span> <Amount {amount} {unit} /></li>
        {/each}
      </Rows>
    {/if}
  </div>
{:else}
  <p class="panel">{m.club_after_night_that_is_played()}</p>
{/each}

{#if payments.length > 0}
  <Rows title={m.club_payments()}>
    {#each showingAll ? payments : payments.slice(0, PAYMENTS_AT_FIRST) as payment (payment.number)}
      {const { from, to, amount, unit, at, marked_by, undone_by } = $derived(payment)}
      <li>
        <div class="grow">
          <p class={{ undone: undone_by }}>
            {m.club_from_paid_to({ from: club.nameOf(from), to: club.nameOf(to) })}
            <span class="amount">{formatAmount(amount, unit)}</span>
          </p>
          <p class="muted">
            {MOMENT.format(at)} · {undone_by
              ? m.club_undone_by_name({ name: club.nameOf(undone_by) })
              : m.club_marked_by_name({ name: club.nameOf(marked_by) })}
          </p>
        </div>
        {#if !undone_by && club.mayRecord(payment)}
          <button class="button small" disabled={task.busy} onclick={() => undo(payment)}>
            {m.club_undo()}
          </button>
        {/if}
      </li>
    {/each}
    {#if !showingAll && payments.length > PAYMENTS_AT_FIRST}
      <li>
        <button class="button small quiet" onclick={() => (showingAll = true)}>
          {m.club_older_payments()}
        </button>
      </li>
    {/if}
  </Rows>
{/if}

{#if balances.length > 0}
  <div class="row actions">
    <button class="button small" onclick={() => (recording = true)}>{m.club_record_another_payment()}</button>
    <Download {club} file="balances" />
    {#if payments.length > 0}<Download {club} file="payments" />{/if}
  </div>
  <p class="muted">{m.club_parlor_only_keeps_score_it_moves()}</p>
{/if}

{#if recording}<OtherPayment {club} onclose={() => (recording = false)} />{/if}

<style>
  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    align-items: start;
    gap: var(--space-4);
  }
  .amount {
    font-weight: 600;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .undone {
    color: var(--text-muted);
    text-decoration: line-through;
  }
  .actions {
    flex-wrap: wrap;
  }
</style>
