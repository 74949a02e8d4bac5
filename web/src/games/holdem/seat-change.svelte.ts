import { ParlorError } from "@parlor/client";
import { m } from "#messages";
import { explain } from "../../app/explain.svelte";
import { toasts } from "../../app/toasts.svelte";
import { ownSeat } from "./status";
import type { Seat, View } from "./types";

/** Holds a player's wish for another seat until they are out of the hand, when the server allows the move. */
export class SeatChange {
  wanted = $state<Seat>();
  #sending = false;

  /** Call this with every new view, and when `wanted` changes. */
  async follow(view: View, moveTo: (seat: Seat) => Promise<unknown>): Promise<void> {
    const [seat, me] = [this.wanted, ownSeat(view)];
    if (seat === undefined || this.#sending) return;
    if (!me || me.seat === seat) return void (this.wanted = undefined);
    if (view.phase === "in_hand" && (me.involvement === "live" || me.involvement === "all_in")) return;
    this.#sending = true;
    try {
      await moveTo(seat);
    } catch (error) {
      // The next hand was dealt first, so the wish stands.
      if (error instanceof ParlorError && error.code === "in_hand") return;
      toasts.show(
        error instanceof ParlorError && error.code === "seat_not_free"
          ? m.holdem_that_seat_is_not_free()
          : await explain(error),
      );
    } finally {
      this.#sending = false;
    }
    if (this.wanted === seat) this.wanted = undefined;
  }
}
