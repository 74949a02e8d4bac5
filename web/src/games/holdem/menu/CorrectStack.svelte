<script lang="ts">
  import { m } from "#messages";
  import { formatAmount, parseAmount } from "../../../app/amounts";
  import type { TableProps } from "../../game";
  import AmountField from "../AmountField.svelte";
  import Disclosure from "../Disclosure.svelte";
  import type { Holdem } from "../game";
  import { offersOf } from "../offers";
  import type { Action, Player } from "../types";

  const { table, send }: { table: TableProps<Holdem>; send: (action: Action) => Promise<void> } = $props();
  const { view, legal, options, nameOf } = $derived(table);
  const { unit } = $derived(options);

  let player = $state<Player>();
  let text = $state("");
  const correction = $derived(offersOf(legal, "correct_stack").find((offer) => offer.player === player));

  function correct(event: SubmitEvent) {
    event.preventDefault();
    const to = parseAmount(text, unit);
    if (correction && to !== null) void send({ ...correction, to });
  }
</script>

<Disclosure title={m.holdem_correct_a_stack()}>
  <form class="stack" onsubmit={correct}>
    <div class="row">
      <label class="field grow">
        {m.holdem_whose_stack()}
        <select bind:value={player} required>
          {#each view.seats.filter((seat) => seat !== null) as seat (seat.player)}
            <option value={seat.player}>{nameOf(seat.player)} ({formatAmount(seat.stack, unit)})</option>
          {/each}
        </select>
      </label>
      <AmountField label={m.holdem_new_stack()} {unit} min={0} max={correction?.max} bind:text />
    </div>
    <p class="muted">
      {correction ? m.holdem_everyone_is_told_difference_counts() : m.holdem_that_player_is_in_hand()}
    </p>
    <button class="button primary" disabled={!correction}>{m.holdem_correct_it()}</button>
  </form>
</Disclosure>
