import type { Space } from "./types";

export const COLUMNS = [..."ABCDEFGHIJKL"];
export const ROWS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
export const SPACES: Space[] = COLUMNS.flatMap((column) => ROWS.map((row) => `${column}${row}`));

/** The distance from a hex's centre to its corners, in the units of the drawing. */
export const RADIUS = 30;
export const HEIGHT = RADIUS * Math.sqrt(3);

/** The column and the row both count from 0. */
export function locate(space: Space): { column: number; row: number } {
  return { column: COLUMNS.indexOf(space.charAt(0)), row: Number(space.slice(1)) - 1 };
}

export function distance(from: Space, to: Space): number {
  const [a, b] = [locate(from), locate(to)];
  const across = b.column - a.column;
  const down = b.row - (b.column >> 1) - (a.row - (a.column >> 1));
  return Math.max(Math.abs(across), Math.abs(down), Math.abs(across + down));
}

/** Returns the same space when the step would leave the map. */
export function step(space: Space, across: number, down: number): Space {
  const { column, row } = locate(space);
  const next = `${COLUMNS[column + across]}${ROWS[row + down]}`;
  return SPACES.includes(next) ? next : space;
}

export function centre(space: Space): { x: number; y: number } {
  const { column, row } = locate(space);
  return { x: column * RADIUS * 1.5, y: (row + (column % 2) / 2) * HEIGHT };
}

/** Returns the outline as an SVG path. */
export function hexagon(radius: number, { x, y } = { x: 0, y: 0 }): string {
  const corners = [0, 1, 2, 3, 4, 5].map((corner) => {
    const angle = (corner * Math.PI) / 3;
    return `${(x + radius * Math.cos(angle)).toFixed(1)} ${(y + radius * Math.sin(angle)).toFixed(1)}`;
  });
  return `M${corners.join("L")}z`;
}

/** An SVG path round a region, `inset` inside its edge, so that borders which run together can all be seen. */
export function border(region: ReadonlySet<Space>, inset: number): string {
  const centres = [...region].map(centre);
  const edges = centres.flatMap(({ x, y }) => {
    const point = (sixths: number, reach: number) => ({
      x: x + reach * Math.cos((sixths * Math.PI) / 3),
      y: y + reach * Math.sin((sixths * Math.PI) / 3),
    });
    const isOuter = (side: number) => {
      const beyond = point(side + 0.5, HEIGHT);
      return centres.every((other) => Math.hypot(other.x - beyond.x, other.y - beyond.y) > 1);
    };
    // Where the border goes on into a neighbour, it must reach the side that they share.
    const end = (corner: number, nextSide: number, turn: number) => {
      const inner = point(corner, RADIUS - inset);
      const shift = isOuter(nextSide) ? { x, y } : point(corner + turn, inset);
      return `${(inner.x + shift.x - x).toFixed(1)} ${(inner.y + shift.y - y).toFixed(1)}`;
    };
    return [0, 1, 2, 3, 4, 5]
      .filter(isOuter)
      .map((side) => `M${end(side, side - 1, -1)}L${end(side + 1, side + 1, 1)}`);
  });
  return edges.join("");
}
