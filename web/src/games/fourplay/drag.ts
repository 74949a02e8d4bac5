import { neighbour, type Axis, type CanSwap, type Cell, type Swap } from "./grid";

export const PIXELS_TO_PICK_AXIS = 6;
/** How far a tile can move, in cells, when it is pulled in a direction in which it cannot swap. */
export const MOST_BLOCKED_TRAVEL = 0.16;

export interface Point {
  x: number;
  y: number;
}

export interface Drag {
  cell: Cell;
  origin: Point;
  cellPixels: number;
  /** The axis is undefined until the pointer has moved too far for a tap. */
  axis?: Axis;
  /** How far the tile has slid along the axis, in cells, from -1 to 1. */
  travel: number;
  /** The neighbour that slides the other way. */
  partner?: Cell;
}

export function grab(cell: Cell, origin: Point, cellPixels: number): Drag {
  return { cell, origin, cellPixels, travel: 0 };
}

export function pull(drag: Drag, to: Point, canSwap: CanSwap): Drag {
  const [x, y] = [to.x - drag.origin.x, to.y - drag.origin.y];
  if (!drag.axis && Math.hypot(x, y) < PIXELS_TO_PICK_AXIS) return drag;
  const axis = drag.axis ?? (Math.abs(x) >= Math.abs(y) ? "across" : "down");
  const distance = (axis === "across" ? x : y) / drag.cellPixels;
  const partner = neighbour(drag.cell, axis, distance);
  if (partner === undefined || !canSwap(drag.cell, partner)) {
    return { ...drag, axis, partner: undefined, travel: MOST_BLOCKED_TRAVEL * Math.tanh(distance * 2) };
  }
  return { ...drag, axis, partner, travel: Math.max(-1, Math.min(1, distance)) };
}

/** Returns the swap that the drag makes, or undefined if the tile returns to its cell. */
export function release({ cell, partner, travel }: Drag): Swap | undefined {
  return partner !== undefined && Math.abs(travel) > 0.5 ? { from: cell, to: partner } : undefined;
}

/** How far the drag has moved the tile of `cell`, in cells. Undefined for a tile that it leaves alone. */
export function displacement(drag: Drag | undefined, cell: Cell): Point | undefined {
  if (!drag?.axis || (cell !== drag.cell && cell !== drag.partner)) return undefined;
  const travel = cell === drag.cell ? drag.travel : -drag.travel;
  return drag.axis === "across" ? { x: travel, y: 0 } : { x: 0, y: travel };
}
