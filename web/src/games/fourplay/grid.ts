import { m } from "#messages";
import type { Action, Tile, Word } from "./types";

export const SIDE = 8;
export const QUADRANT_NAMES = [
  m.fourplay_top_left(),
  m.fourplay_top_right(),
  m.fourplay_bottom_left(),
  m.fourplay_bottom_right(),
];

/** A cell's index is eight times its row, plus its column. */
export type Cell = number;
export type Axis = "across" | "down";
export interface Swap {
  from: Cell;
  to: Cell;
}
export type CanSwap = (from: Cell, to: Cell) => boolean;

export const CELLS: readonly Cell[] = Array.from({ length: SIDE * SIDE }, (_, cell) => cell);

export const rowOf = (cell: Cell) => Math.floor(cell / SIDE);
export const columnOf = (cell: Cell) => cell % SIDE;
export const cellAt = ([row, column]: Tile): Cell => row * SIDE + column;
export const tileAt = (cell: Cell): Tile => [rowOf(cell), columnOf(cell)];
export const quadrantOf = (cell: Cell) =>
  (rowOf(cell) < SIDE / 2 ? 0 : 2) + (columnOf(cell) < SIDE / 2 ? 0 : 1);
export const lettersOf = (board: string[]) => [...board.join("")];
export const swapOf = ({ from, to }: { from: Tile; to: Tile }): Swap => ({
  from: cellAt(from),
  to: cellAt(to),
});
export const placeName = (cell: Cell) =>
  m.fourplay_row_row_column_column({ row: rowOf(cell) + 1, column: columnOf(cell) + 1 });

/** One step along `axis`, backwards if `direction` is negative. Undefined off the board. */
export function neighbour(cell: Cell, axis: Axis, direction: number): Cell | undefined {
  const step = direction < 0 ? -1 : 1;
  const place = (axis === "across" ? columnOf(cell) : rowOf(cell)) + step;
  return place < 0 || place >= SIDE ? undefined : cell + step * (axis === "across" ? 1 : SIDE);
}

export function cellsOf({ word, row, column, across }: Word): Cell[] {
  return [...word].map((_, index) => cellAt([row, column]) + index * (across ? 1 : SIDE));
}

/** What each cell holds after the swaps. */
export function afterSwaps<Item>(items: readonly Item[], swaps: Swap[]): Item[] {
  const result = [...items];
  for (const { from, to } of swaps) [result[from], result[to]] = [result[to] as Item, result[from] as Item];
  return result;
}

/** `legal` lists each pair once, and either direction will do. */
export function offeredSwaps(legal: Action[]): CanSwap {
  const key = (from: Cell, to: Cell) => `${Math.min(from, to)} ${Math.max(from, to)}`;
  const pairs = new Set(
    legal.flatMap((it) => (it.type === "swap" ? key(cellAt(it.from), cellAt(it.to)) : [])),
  );
  return (from, to) => pairs.has(key(from, to));
}
