import type { LiveRoom } from "../room/live-room.svelte";
import { layOut } from "./json";

/** A test for a project of `parlor new --typescript`. It checks that each seat still has the moves that it has now. */
export function savedTest(position: unknown, rooms: LiveRoom[]): string {
  const seated = rooms.filter(({ state }) => state.seat !== null);
  const timers = (rooms[0]?.state.timers ?? []).map(
    ({ timer, remaining_ms }) => [String(timer), remaining_ms] as const,
  );
  const saved = {
    position,
    seats: seated.map(({ state }) => state.seat),
    timers: Object.fromEntries(timers),
  };
  const checks = seated.map(
    ({ state }) => `  expect(table.legal(${state.seat})).toEqual(${layOut(state.legal, "  ")});`,
  );
  return `import { Table } from "@parlor/game/testing";
import { expect, test } from "vitest";

const saved = ${layOut(saved)};

test("the position after record ${rooms[0]?.state.seq}", () => {
  const table = Table.resume(saved);
${checks.join("\n")}
  // Play on with table.act(seat, action) and table.wait(), and check table.view(seat) or table.result.
});
`;
}
