<script lang="ts">
  import { m } from "#messages";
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
  <button class="button" onclick={() => choose(undefined)}>{m.holdem_stay_in_this_seat()}</button>
{:else if free.length > 0}
  <Disclosure title={m.holdem_change_seats()}>
    <p class="muted">
      {m.holdem_you_are_in_seat_seat({ seat: me.seat + 1 })}
    </p>
    {#each free as { seat, after, before } (seat)}
      <button class="button small" onclick={() => choose(seat)}>
        {after !== before
          ? m.holdem_seat_seat_between_after_and_before({
              seat: seat + 1,
              after: name(after!),
              before: name(before!),
            })
          : m.holdem_seat_seat({ seat: seat + 1 })}
      </button>
    {/each}
  </Disclosure>
{/if}
