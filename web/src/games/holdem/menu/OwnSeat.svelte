<script lang="ts">
  import type { TableProps } from "../../game";
  import type { Holdem } from "../game";
  import NumberField from "../NumberField.svelte";
  import { offerOf } from "../offers";
  import { requestText } from "../status";
  import type { Action, SeatView } from "../types";
  import { chips } from "../wording";

  const { table, me, ondone }: { table: TableProps<Holdem>; me: SeatView; ondone: () => void } = $props();
  const { legal, act } = $derived(table);
  const most = $derived(offerOf(legal, "top_up")?.max);
  const straddle = $derived(offerOf(legal, "straddle"));
  let amount = $state<number>();

  async function send(action: Action) {
    if (await act(action)) ondone();
  }

  function topUp(event: SubmitEvent) {
    event.preventDefault();
    if (most) void send({ type: "top_up", amount: amount ?? most });
  }
</script>

<section class="stack" aria-label="Your seat">
  <h3>Your seat</h3>
  {#if me.request}
    <p class="muted">{requestText(me.request)}</p>
  {:else if most}
    <form class="row" onsubmit={topUp}>
      <NumberField label="Chips to add, up to {chips(most)}" usual={most} max={most} bind:value={amount} />
      <button class="button">Top up</button>
    </form>
  {/if}
  <div class="row">
    {#if offerOf(legal, "sit_out")}
      <button class="button grow" onclick={() => send({ type: "sit_out" })}>Sit out</button>
    {:else if offerOf(legal, "sit_in")}
      <button class="button grow" onclick={() => send({ type: "sit_in" })}>
        {me.owes > 0 ? `Post ${chips(me.owes)} and play` : "Come back"}
      </button>
    {/if}
    {#if straddle}
      <button class="button grow" onclick={() => send(straddle)}>
        {straddle.on ? "Straddle" : "Stop straddling"}
      </button>
    {/if}
  </div>
  {#if table.options.time_bank_seconds > 0}<p class="muted">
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
