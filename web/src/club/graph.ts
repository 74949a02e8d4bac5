import type { ClubStanding, UserId } from "@parlor/client";

/** Each has enough contrast on both the light and the dark surface. */
const COLOURS = [
  "#2f7fd1",
  "#d9622b",
  "#2b9560",
  "#b559c4",
  "#a8860f",
  "#14959e",
  "#dc4a6e",
  "#7b72e0",
  "#6f9222",
  "#a5765a",
];

/** More lines than colours cannot be told apart, so the reader and those who played most get them. */
export function lineColours(rows: ClubStanding[], you: UserId): Map<UserId, string> {
  const weight = ({ person, history }: ClubStanding) => (person === you ? Infinity : history.length);
  const drawn = rows.toSorted((a, b) => weight(b) - weight(a)).slice(0, COLOURS.length);
  return new Map(drawn.map(({ person }, index) => [person, COLOURS[index] ?? ""]));
}

/** Round whole numbers, lowest first, that span zero and every value. */
export function ticks(values: number[]): number[] {
  const low = values.reduce((least, value) => Math.min(least, value), 0);
  const high = values.reduce((most, value) => Math.max(most, value), low === 0 ? 1 : 0);
  const rough = Math.max(1, (high - low) / 5);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/** The corners of a line, as [nights so far, total]. It begins at zero, and is level over nights missed. */
export function corners(history: [number, number][], nights: number): [number, number][] {
  const points: [number, number][] = [];
  let total = 0;
  for (const [night, after] of history) {
    if (points.at(-1)?.[0] !== night) points.push([night, total]);
    points.push([night + 1, (total = after)]);
  }
  if (points.at(-1)?.[0] !== nights) points.push([nights, total]);
  return points;
}
