<script lang="ts">
  import { m } from "#messages";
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

<section class="stack" aria-label={m.holdem_your_seat()}>
  <h3>{m.holdem_your_seat()}</h3>
  {#if me.request}
    <p class="muted">{requestText(me.request, unit)}</p>
  {:else if most}
    <form class="row" onsubmit={topUp}>
      <AmountField
        label={m.holdem_chips_to_add_up_to_amount({ amount: formatAmount(most, unit) })}
        {unit}
        usual={most}
        max={most}
        bind:text
      />
      <button class="button">{m.holdem_top_up()}</button>
    </form>
  {/if}
  <div class="row">
    {#if offerOf(legal, "sit_out")}
      <button class="button grow" onclick={() => send({ type: "sit_out" })}>{m.holdem_sit_out()}</button>
    {:else if offerOf(legal, "sit_in")}
      <button class="button grow" onclick={() => send({ type: "sit_in" })}>
        {me.owes > 0
          ? m.holdem_post_amount_and_play({ amount: formatAmount(me.owes, unit) })
          : m.holdem_come_back()}
      </button>
    {/if}
    {#if straddle}
      <button class="button grow" onclick={() => send(straddle)}>
        {straddle.on ? m.holdem_straddle() : m.holdem_stop_straddling()}
      </button>
    {/if}
  </div>
  {#if !options.tournament}<ChangeSeat {view} {me} {seatChange} {nameOf} {ondone} />{/if}
  {#if options.time_bank_seconds > 0}<p class="muted">
      {m.holdem_time_bank_seconds_s_left({ time_bank_seconds: me.time_bank_seconds })}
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
