<script lang="ts">
  import Disclosure from "../Disclosure.svelte";
  import type { SeatChange } from "../seat-change.svelte";
  import type { Player, SeatView, View } from "../types";
  import { shortName } from "../wording";
  import { freeSeats } from "./free-seats";

  interface Props {
    view: View;
    me: SeatView;
    seatChange: SeatChange;
    nameOf: (player: Player) => string;
    ondone: () => void;
  }

  const { view, me, seatChange, nameOf, ondone }: Props = $props();
  const free = $derived(freeSeats(view.seats, me.seat));
  const name = (player: Player) => shortName(nameOf(player));

  function choose(seat: number | undefined) {
    seatChange.wanted = seat;
    ondone();
  }
</script>

{#if seatChange.wanted !== undefined}
  <button class="button" onclick={() => choose(undefined)}>Stay in this seat</button>
{:else if free.length > 0}
  <Disclosure title="Change seats">
    <p class="muted">
      You are in seat {me.seat + 1}. You move once you are out of the hand, with your chips.
    </p>
    {#each free as { seat, after, before } (seat)}
      <button class="button small" onclick={() => choose(seat)}>
        Seat {seat + 1}{after !== before ? `, between ${name(after!)} and ${name(before!)}` : ""}
      </button>
    {/each}
  </Disclosure>
{/if}
