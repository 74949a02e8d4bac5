import { expect, test } from "vitest";
import { moveNotice } from "./facts";
import type { Event, View } from "./types";

const notice = (...events: Event[]) =>
  moveNotice(
    events.map((event, key) => ({ key, event })),
    7,
    { table: 2, table_seat: 3 } as View,
  );
const seated = (from: number | null, player = 7): Event => ({
  type: "took_seat",
  player,
  table: 2,
  seat: 3,
  from,
});
const [dealt, ended]: [Event, Event] = [{ type: "dealt", seat: 3, cards: [] }, { type: "hand_ended" }];

test("a move is announced until the player's first hand at the new table is over", () => {
  expect(notice(seated(1), ended, dealt)).toBe("You have moved to table 2, seat 4.");
  expect(notice(seated(1), ended, dealt, ended)).toBeUndefined();
});

test("the draw for the final table is a move, but the first draw and another player's move are not", () => {
  expect(notice({ type: "final_table", table: 2 }, seated(null))).toBe(
    "You have moved to the final table, seat 4.",
  );
  expect(notice(seated(null), seated(1, 8))).toBeUndefined();
});
