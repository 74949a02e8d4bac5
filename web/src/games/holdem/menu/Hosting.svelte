<script lang="ts">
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

<section class="stack" aria-label="Host">
  <h3>Host</h3>
  <button class="button" onclick={() => send({ type: view.paused ? "resume" : "pause" })}>
    {view.paused ? "Resume the game" : options.tables > 1 ? "Pause all tables" : "Pause after this hand"}
  </button>
  {#if bombPot}
    <button class="button" onclick={() => send(bombPot)}>
      {bombPot.on ? "Call a bomb pot" : "Call off the bomb pot"}
    </button>
  {/if}
  {#if offerOf(legal, "cancel_last_hands")}
    <button class="button" onclick={() => send({ type: "cancel_last_hands" })}>
      Call off the last hands
    </button>
  {:else if lastHands}
    <Disclosure title="Announce the last hands">
      <form
        class="stack"
        onsubmit={(event) => send({ type: "announce_last_hands", hands: hands ?? USUAL_LAST_HANDS }, event)}
      >
        <NumberField
          label="Hands still to deal"
          usual={USUAL_LAST_HANDS}
          min={lastHands.min}
          max={lastHands.max}
          bind:value={hands}
        />
        <p class="muted">Everyone sees the count, and the game ends by itself after them.</p>
        <button class="button primary">Announce</button>
      </form>
    </Disclosure>
  {/if}
  {#if offerOf(legal, "set_clock")}
    <Disclosure title="Adjust the clock"><ClockControls {table} /></Disclosure>
  {/if}
  {#if offerOf(legal, "set_blinds")}
    <ChangeBlinds stakes={view.next_stakes ?? view} unit={options.unit} {send} />
    <CorrectStack {table} {send} />
  {/if}
  <Disclosure title="Move a seat to a new phone">
    <p class="muted">
      On the new phone, open the invitation, type the same name and ask for the seat. You are then asked to
      confirm. To give a seat to someone else who is watching, open People, and press “Give a seat” beside
      their name.
    </p>
  </Disclosure>
</section>

<style>
  section {
    gap: var(--space-2);
  }
</style>
