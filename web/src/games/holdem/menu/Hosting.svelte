<script lang="ts">
  import type { TableProps } from "../../game";
  import Disclosure from "../Disclosure.svelte";
  import type { Holdem } from "../game";
  import NumberField from "../NumberField.svelte";
  import { offerOf, offersOf } from "../offers";
  import { smallBlindProblem, times } from "../options/limits";
  import type { Action, Player } from "../types";
  import { chips } from "../wording";

  const { table, ondone }: { table: TableProps<Holdem>; ondone: () => void } = $props();
  const { view, legal, act, nameOf } = $derived(table);

  const stakes = $derived(view.next_stakes ?? view);
  const typed = $state<{ small?: number; big?: number; ante?: number; stack?: number }>({});
  const big = $derived(typed.big ?? (typed.small ? times(typed.small, 2) : stakes.big_blind));
  const small = $derived(typed.small ?? (typed.big ? Math.max(1, Math.floor(big / 2)) : stakes.small_blind));

  let player = $state<Player>();
  const correction = $derived(offersOf(legal, "correct_stack").find((offer) => offer.player === player));

  async function send(event: Event, action: Action | undefined) {
    event.preventDefault();
    if (action && (await act(action))) ondone();
  }
</script>

<section class="stack" aria-label="Host">
  <h3>Host</h3>
  <button class="button" onclick={(event) => send(event, { type: view.paused ? "resume" : "pause" })}>
    {view.paused ? "Resume the game" : "Pause after this hand"}
  </button>
  {#if offerOf(legal, "set_blinds")}
    <Disclosure title="Change the blinds">
      <form
        class="stack"
        onsubmit={(event) =>
          send(event, { type: "set_blinds", small_blind: small, big_blind: big, ante: typed.ante })}
      >
        <div class="row">
          <NumberField
            label="Small blind"
            usual={small}
            problem={smallBlindProblem(small, big)}
            bind:value={typed.small}
          />
          <NumberField label="Big blind" usual={big} bind:value={typed.big} />
          <NumberField label="Ante" usual={stakes.ante} min={0} bind:value={typed.ante} />
        </div>
        <button class="button primary">Set from the next hand</button>
      </form>
    </Disclosure>
    <Disclosure title="Correct a stack">
      <form
        class="stack"
        onsubmit={(event) => send(event, correction && { ...correction, to: typed.stack ?? 0 })}
      >
        <div class="row">
          <label class="field grow">
            Whose stack
            <select bind:value={player} required>
              {#each view.seats.filter((seat) => seat !== null) as seat (seat.player)}
                <option value={seat.player}>{nameOf(seat.player)} ({chips(seat.stack)})</option>
              {/each}
            </select>
          </label>
          <NumberField label="New stack" min={0} max={correction?.max} bind:value={typed.stack} />
        </div>
        <p class="muted">
          {correction
            ? "Everyone is told. The difference counts as bought or cashed out, so nobody’s result changes."
            : "That player is in the hand. Pause the game, and correct it once the hand is over."}
        </p>
        <button class="button primary" disabled={!correction}>Correct it</button>
      </form>
    </Disclosure>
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
