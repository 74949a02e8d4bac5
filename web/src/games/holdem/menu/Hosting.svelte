<script lang="ts">
  import { m } from "#messages";
  import type { TableProps } from "../../game";
  import Disclosure from "../Disclosure.svelte";
  import type { Holdem } from "../game";
  import NumberField from "../NumberField.svelte";
  import { offerOf } from "../offers";
  import ClockControls from "../tournament/ClockControls.svelte";
  import type { Action } from "../types";
  import ChangeBlinds from "./ChangeBlinds.svelte";
  import CorrectStack from "./CorrectStack.svelte";

  /** What a host or a co-host may do. Each control shows only while its action is on offer. */
  const { table, ondone }: { table: TableProps<Holdem>; ondone: () => void } = $props();
  const { view, options, legal, act } = $derived(table);
  const bombPot = $derived(offerOf(legal, "call_bomb_pot"));
  const lastHands = $derived(offerOf(legal, "announce_last_hands"));

  const USUAL_LAST_HANDS = 3;
  let hands = $state<number>();

  async function send(action: Action, event?: Event) {
    event?.preventDefault();
    if (await act(action)) ondone();
  }
</script>

<section class="stack" aria-label={m.holdem_host()}>
  <h3>{m.holdem_host()}</h3>
  <button class="button" onclick={() => send({ type: view.paused ? "resume" : "pause" })}>
    {view.paused
      ? m.holdem_resume_the_game()
      : options.tables > 1
        ? m.holdem_pause_all_tables()
        : m.holdem_pause_after_this_hand()}
  </button>
  {#if bombPot}
    <button class="button" onclick={() => send(bombPot)}>
      {bombPot.on ? m.holdem_call_a_bomb_pot() : m.holdem_call_off_bomb_pot()}
    </button>
  {/if}
  {#if offerOf(legal, "cancel_last_hands")}
    <button class="button" onclick={() => send({ type: "cancel_last_hands" })}>
      {m.holdem_call_off_last_hands()}
    </button>
  {:else if lastHands}
    <Disclosure title={m.holdem_announce_the_last_hands()}>
      <form
        class="stack"
        onsubmit={(event) => send({ type: "announce_last_hands", hands: hands ?? USUAL_LAST_HANDS }, event)}
      >
        <NumberField
          label={m.holdem_hands_still_to_deal()}
          usual={USUAL_LAST_HANDS}
          min={lastHands.min}
          max={lastHands.max}
          bind:value={hands}
        />
        <p class="muted">{m.holdem_everyone_sees_count_and_game()}</p>
        <button class="button primary">{m.holdem_announce()}</button>
      </form>
    </Disclosure>
  {/if}
  {#if offerOf(legal, "set_clock")}
    <Disclosure title={m.holdem_adjust_the_clock()}><ClockControls {table} /></Disclosure>
  {/if}
  {#if offerOf(legal, "set_blinds")}
    <ChangeBlinds stakes={view.next_stakes ?? view} unit={options.unit} {send} />
    <CorrectStack {table} {send} />
  {/if}
  <Disclosure title={m.holdem_move_seat_to_new_phone()}>
    <p class="muted">
      {m.holdem_on_new_phone_open_invitation()}
    </p>
  </Disclosure>
</section>

<style>
  section {
    gap: var(--space-2);
  }
</style>
