import { expect, test } from "vitest";
import { betSize, buttonPoint, buttonSize, cornerSize, fromViewer, layOut } from "./geometry";
import type { Layout, Point, Size } from "./geometry";

const rooms = [
  [360, 439],
  [360, 321],
  [360, 281],
  [390, 643],
  [320, 360],
  [416, 313],
  [416, 262],
  [416, 224],
  [540, 343],
  [560, 440],
  [768, 800],
  [1280, 590],
  [1920, 860],
] as const;

function boxes(layout: Layout, room: Size) {
  const { compact, scale, boardCardWidth } = layout;
  const box = (name: string, centre: Point, size: Size) => ({ name, ...centre, ...size });
  const corner = { width: cornerSize.width / scale, height: cornerSize.height / scale };
  const cornerAt = (side: number, end: number) => ({
    x: (layout.width + side * (room.width / scale - corner.width)) / 2,
    y: (layout.height + end * (room.height / scale - corner.height)) / 2,
  });
  return [
    box("board", layout.board, { width: boardCardWidth * 5 + 16, height: boardCardWidth * 1.4 }),
    box("pot", layout.pot, compact ? { width: 90, height: 20 } : { width: 130, height: 24 }),
    box("caption", layout.caption, { width: 200, height: compact ? 30 : 36 }),
    ...layout.places.flatMap((place, index) => [
      box(`seat ${index}`, place.seat, index ? layout.seat : layout.ownSeat),
      box(`bet ${index}`, place.bet, betSize),
      box(`button ${index}`, place.button, { width: buttonSize, height: buttonSize }),
    ]),
    ...[-1, 1].flatMap((side) =>
      [-1, 1].map((end) => box(`corner ${side} ${end}`, cornerAt(side, end), corner)),
    ),
  ];
}

test.each(rooms)("two to ten players fit %i by %i without overlap", (width, height) => {
  const faults: string[] = [];
  for (let players = 2; players <= 10; players++) {
    const layout = layOut({ width, height }, players);
    expect(layout.places).toHaveLength(players);
    expect(layout.width * layout.scale).toBeLessThan(width + 0.01);
    expect(layout.height * layout.scale).toBeLessThan(height + 0.01);
    boxes(layout, { width, height }).forEach((a, index, all) => {
      const inside =
        Math.min(a.x, layout.width - a.x) >= a.width / 2 &&
        Math.min(a.y, layout.height - a.y) >= a.height / 2;
      if (!inside && !a.name.startsWith("corner")) faults.push(`${players}: ${a.name} is outside`);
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

test("a button on an empty seat is drawn at the player before it", () => {
  const layout = layOut({ width: 1280, height: 590 }, 3);
  const points = [3, 5, 7, 1].map((button) => buttonPoint(layout, [3, 7, 0], button));
  expect(points).toEqual([0, 0, 1, 2].map((place) => layout.places[place]?.button));
});
