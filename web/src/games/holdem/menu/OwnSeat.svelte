<script lang="ts">
  import { formatAmount, parseAmount } from "../../../app/amounts";
  import type { TableProps } from "../../game";
  import AmountField from "../AmountField.svelte";
  import type { Holdem } from "../game";
  import { offerOf } from "../offers";
  import type { SeatChange } from "../seat-change.svelte";
  import { requestText } from "../status";
  import type { Action, SeatView } from "../types";
  import { unitsOf } from "../units";
  import ChangeSeat from "./ChangeSeat.svelte";

  interface Props {
    table: TableProps<Holdem>;
    me: SeatView;
    seatChange: SeatChange;
    ondone: () => void;
  }

  const { table, me, seatChange, ondone }: Props = $props();
  const { view, options, legal, act, nameOf } = $derived(table);
  const unit = $derived(unitsOf(options).chips);
  const most = $derived(offerOf(legal, "top_up")?.max);
  const straddle = $derived(offerOf(legal, "straddle"));
  let text = $state("");

  async function send(action: Action) {
    if (await act(action)) ondone();
  }

  function topUp(event: SubmitEvent) {
    event.preventDefault();
    if (most) void send({ type: "top_up", amount: parseAmount(text, unit) ?? most });
  }
</script>

<section class="stack" aria-label="Your seat">
  <h3>Your seat</h3>
  {#if me.request}
    <p class="muted">{requestText(me.request, unit)}</p>
  {:else if most}
    <form class="row" onsubmit={topUp}>
      <AmountField
        label="Chips to add, up to {formatAmount(most, unit)}"
        {unit}
        usual={most}
        max={most}
        bind:text
      />
      <button class="button">Top up</button>
    </form>
  {/if}
  <div class="row">
    {#if offerOf(legal, "sit_out")}
      <button class="button grow" onclick={() => send({ type: "sit_out" })}>Sit out</button>
    {:else if offerOf(legal, "sit_in")}
      <button class="button grow" onclick={() => send({ type: "sit_in" })}>
        {me.owes > 0 ? `Post ${formatAmount(me.owes, unit)} and play` : "Come back"}
      </button>
    {/if}
    {#if straddle}
      <button class="button grow" onclick={() => send(straddle)}>
        {straddle.on ? "Straddle" : "Stop straddling"}
      </button>
    {/if}
  </div>
  {#if !options.tournament}<ChangeSeat {view} {me} {seatChange} {nameOf} {ondone} />{/if}
  {#if options.time_bank_seconds > 0}<p class="muted">
      {me.time_bank_seconds} s left in your time bank.
    </p>{/if}
</section>

<style>
  section {
    gap: var(--space-2);
  }
  form {
    align-items: end;
  }
</style>
