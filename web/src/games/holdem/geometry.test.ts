import { expect, test } from "vitest";
import { buttonPoint, fromViewer, type Layout, layOut, ownSeat, type Point, seatHeight } from "./geometry";

const rooms = [
  [360, 439],
  [390, 643],
  [320, 360],
  [560, 440],
  [768, 800],
  [570, 340],
  [1280, 590],
  [1920, 860],
] as const;

function boxes(layout: Layout) {
  const box = (name: string, centre: Point, width: number, height: number) => ({
    name,
    ...centre,
    width,
    height,
  });
  return [
    box("board", layout.board, layout.boardCardWidth * 5 + 16, layout.boardCardWidth * 1.4),
    box("pot", layout.pot, 96, 24),
    ...layout.places.flatMap((place, index) => [
      box(
        `seat ${index}`,
        place.seat,
        index ? layout.seatWidth : ownSeat.width,
        index ? seatHeight : ownSeat.height,
      ),
      box(`bet ${index}`, place.bet, 48, 18),
      box(`button ${index}`, place.button, 20, 20),
    ]),
  ];
}

test.each(rooms)("two to ten players fit %i by %i without overlap", (width, height) => {
  const faults: string[] = [];
  for (let players = 2; players <= 10; players++) {
    const layout = layOut({ width, height }, players);
    expect(layout.places).toHaveLength(players);
    expect(layout.width * layout.scale).toBeLessThan(width + 0.01);
    expect(layout.height * layout.scale).toBeLessThan(height + 0.01);
    boxes(layout).forEach((a, index, all) => {
      const inside =
        Math.min(a.x, layout.width - a.x) >= a.width / 2 &&
        Math.min(a.y, layout.height - a.y) >= a.height / 2;
      if (!inside) faults.push(`${players}: ${a.name} is outside`);
      for (const b of all.slice(index + 1)) {
        const overlap =
          Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;
        const oneButton = a.name.startsWith("button") && b.name.startsWith("button");
        if (overlap && !oneButton) faults.push(`${players}: ${a.name} covers ${b.name}`);
      }
    });
  }
  expect(faults).toEqual([]);
});

test.each(rooms)("the next player is on the viewer's left at %i by %i", (width, height) => {
  const [own, next] = layOut({ width, height }, 6).places;
  expect(next?.seat.x).toBeLessThan(own?.seat.x ?? 0);
});

test("the viewer comes first", () => {
  expect(fromViewer([{ seat: 0 }, { seat: 3 }, { seat: 7 }], 3).map((it) => it.seat)).toEqual([3, 7, 0]);
});

test("a button on an empty seat lies between its neighbours", () => {
  const layout = layOut({ width: 1280, height: 590 }, 3);
  const [before, dead, after] = [3, 5, 7].map((button) => buttonPoint(layout, [3, 7, 0], button).x);
  expect(dead).toBe((before! + after!) / 2);
});
