import type { Seat } from "@parlor/client";
import { afterSwaps, cellAt, CELLS, lettersOf, swapOf, tileAt, type Cell, type Swap } from "./grid";
import type { Event, Signal } from "./types";

export type History = { key: number; event: Event }[];

/**
 * The local state that is laid over the server's view. It holds no letters, so they cannot differ from the
 * server's.
 */
export interface Overlay {
  /** Your swaps that the view does not show yet, oldest first. */
  pending: Swap[];
  /** The id of the tile in each cell of the view. Ids let a tile slide even when it swaps with the same letter. */
  identities: readonly number[];
  /** The key of the last event taken into account. */
  readTo: number;
}

export interface Piece {
  id: number;
  letter: string;
  cell: Cell;
}

export function emptyOverlay(history: History): Overlay {
  return { pending: [], identities: CELLS, readTo: history.at(-1)?.key ?? 0 };
}

/**
 * A pending swap is removed by its own event, which comes with the view that shows it. Its `ack` may come at
 * another time.
 */
export function catchUp(overlay: Overlay, history: History, seat: Seat | null): Overlay {
  let { pending, identities, readTo } = overlay;
  for (const { key, event } of history.filter(({ key }) => key > overlay.readTo)) {
    readTo = key;
    if (event.type !== "swapped") continue;
    const swap = swapOf(event);
    identities = afterSwaps(identities, [swap]);
    const confirmed = pending.find(({ from, to }) => from === swap.from && to === swap.to);
    if (confirmed && event.seat === seat) pending = pending.filter((other) => other !== confirmed);
  }
  return readTo === overlay.readTo ? overlay : { pending, identities, readTo };
}

export function propose(overlay: Overlay, swap: Swap): Overlay {
  return { ...overlay, pending: [...overlay.pending, swap] };
}

/** Removes the given pending swap, or all of them if none is given. */
export function rollBack(overlay: Overlay, swap?: Swap): Overlay {
  const pending = overlay.pending.filter((other) => swap && other !== swap);
  return pending.length === overlay.pending.length ? overlay : { ...overlay, pending };
}

/** The tiles to draw, cell by cell. */
export function pieces(board: string[], { identities, pending }: Omit<Overlay, "readTo">): Piece[] {
  const placed = lettersOf(board).map((letter, cell) => ({ id: identities[cell] ?? cell, letter }));
  return afterSwaps(placed, pending).map((piece, cell) => ({ ...piece, cell }));
}

/** A pointer follows its tile through the swaps that the view does not show yet. */
export function shownSignals(signals: Signal[], { pending }: Pick<Overlay, "pending">): Signal[] {
  const origins = afterSwaps(CELLS, pending);
  return signals.map((signal) =>
    signal.ask ? signal : { ...signal, at: tileAt(origins.indexOf(cellAt(signal.at))) },
  );
}
