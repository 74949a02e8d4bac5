<script lang="ts">
  import { ParlorError } from "@parlor/client";
  import { untrack } from "svelte";
  import { m } from "#messages";
  import { editableAmount, parseAmount } from "../app/amounts";
  import { Task } from "../app/task.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import Problem from "../widgets/Problem.svelte";
  import type { OpenClub } from "./open-club.svelte";
  import { unitName } from "./wording";

  /** A payment of another amount, or between other people, than those that are suggested. */
  let { club, onclose }: { club: OpenClub; onclose: () => void } = $props();
  // The form is about the books as they were when it opened, so that a payment marked meanwhile is noticed.
  const { balances, people, last_payment } = untrack(() => club.books);
  let seen = last_payment;
  let from = $state(untrack(() => club.view.you));
  let to = $state("");
  let unit = $state.raw(balances[0]?.unit);
  let text = $state("");
  const task = new Task();

  async function record() {
    const amount = parseAmount(text, unit);
    if (!amount || !unit) {
      task.problem = m.club_enter_amount_above_zero_such({ amount: editableAmount(1250, unit) });
      return;
    }
    try {
      await club.after(club.api.markPaid(club.id, { from, to, amount, unit, seen }));
    } catch (error) {
      if (error instanceof ParlorError && error.code === "stale") seen = club.books.last_payment;
      throw error;
    }
    onclose();
  }
</script>

<!-- A snippet inside a select would add Svelte's hydration code, 2 KB, to every page. -->
<Dialog title={m.club_record_a_payment()} {onclose}>
  <form class="stack" onsubmit={task.submit(record)}>
    <div class="fields">
      <label class="field">
        {m.club_from()}
        <select bind:value={from} required>
          {#each people as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </select>
      </label>
      <label class="field">
        {m.club_to()}
        <select bind:value={to} required>
          <option value="" disabled>{m.club_choose()}</option>
          {#each people as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </select>
      </label>
      <label class="field">
        {m.club_amount() + (unit?.symbol ? ` (${unit.symbol})` : "")}
        <input bind:value={text} required inputmode="decimal" autocomplete="off" />
      </label>
      {#if balances.length > 1}
        <label class="field">
          {m.club_unit()}
          <select bind:value={unit}>
            {#each balances as { unit }, index (index)}<option value={unit}>{unitName(unit)}</option>{/each}
          </select>
        </label>
      {/if}
    </div>
    <Problem {task} />
    <button class="button primary" disabled={task.busy}>{m.club_record_it()}</button>
  </form>
</Dialog>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--space-3);
  }
</style>
