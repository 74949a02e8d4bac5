import { expect, test } from "vitest";
import { Archive, type State } from "./archive";

function archiveOf(room: { head: number }) {
  const asked: string[] = [];
  const record = (seq: number) => ({ seq, at: 0, events: [{ type: "room.said" }, { type: "moved", seq }] });
  const archive = new Archive(
    {
      room: (_, seq) => (
        asked.push(`at ${seq}`),
        Promise.resolve({ seq, lobby: { members: [] } } as unknown as State)
      ),
      events: (_, after) => {
        asked.push(`after ${after}`);
        const length = Math.min(500, room.head - after);
        return Promise.resolve({
          records: Array.from({ length }, (_, index) => record(after + index + 1)),
          more: false,
        });
      },
    },
    "room",
  );
  return { archive, asked };
}

test("a moment's history reaches into the page before, stops at the moment, and is fetched once", async () => {
  const { archive, asked } = archiveOf({ head: 2000 });
  const { history, first } = await archive.moment(501);
  expect(history.slice(-2).map(({ key, event }) => [key >= first, event])).toEqual([
    [false, { type: "moved", seq: 500 }],
    [true, { type: "moved", seq: 501 }],
  ]);
  for (const seq of [500, 501, 900]) await archive.moment(seq);
  expect(asked).toEqual(["at 501", "after 0", "after 500", "at 500", "at 900"]);
});

test("the last page of a running game is fetched again once it has grown", async () => {
  const room = { head: 3 };
  const { archive } = archiveOf(room);
  await archive.moment(3);
  room.head = 4;
  expect((await archive.moment(4)).events).toContainEqual({ type: "moved", seq: 4 });
});
