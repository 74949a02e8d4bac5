import type { RoomLobby } from "@parlor/client";
import { createSubscriber } from "svelte/reactivity";
import type { Clock } from "../game";
import type { Seat, SeatView, Timer, View } from "./types";

const TICK_MS = 500;

/** The game counts a player as absent only after `grace_seconds`, but the lobby shows it at once. */
export function isAway({ player, presence }: SeatView, { members, status }: RoomLobby): boolean {
  const connection = members.find((member) => member.player === player)?.presence;
  return presence === "absent" || (status === "playing" && connection === "away");
}

/** The seats whose own keepers the game waits for: to answer, or at the end to open their clues. */
export function awaitedKeepers({ waiting, ending, players }: View): Seat[] {
  if (ending) return players.filter(({ opened }) => opened === null).map(({ seat }) => seat);
  return waiting?.for === "answer" ? [waiting.seat] : [];
}

/** Returns the clock to show for a seat: its keeper's, or else the one after which the seat is skipped. */
export function clockOf(seat: Seat, view: View, clocks: Clock<Timer>[]): Clock<Timer> | undefined {
  if (awaitedKeepers(view).includes(seat)) return clocks.find(({ timer }) => timer.type === "keeper");
  return view.ending
    ? undefined
    : clocks.find(({ timer }) => timer.type === "absence" && timer.seat === seat);
}

const followTime = createSubscriber((update) => {
  const ticker = setInterval(update, TICK_MS);
  return () => clearInterval(ticker);
});

/** Returns the time left, and makes the component that calls it update as time passes. */
export function msLeft({ endsAt }: Clock<Timer>): number {
  followTime();
  return Math.max(0, endsAt - performance.now());
}

export function timeLeft(clock: Clock<Timer>): string {
  const seconds = Math.ceil(msLeft(clock) / 1000);
  if (seconds >= 7200) return `${Math.floor(seconds / 3600)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
