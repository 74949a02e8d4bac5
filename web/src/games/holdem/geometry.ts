/** Where everything lies. The table is drawn in units of its own, and then scaled to the room that it has. */

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** One player's part of the table. Each point is a centre. */
export interface Place {
  seat: Point;
  bet: Point;
  button: Point;
}

export interface Layout extends Size {
  scale: number;
  /** From the edges of the drawing to the outside of the rail. */
  inset: Point;
  cornerRadius: number;
  seatWidth: number;
  boardCardWidth: number;
  board: Point;
  pot: Point;
  caption: Point;
  /** Clockwise from the viewer, who is at the bottom. */
  places: Place[];
}

export const seatHeight = 72;
export const ownSeat: Size = { width: 100, height: 98 };

/** Down the left of an upright table, as shares of its height, by number of opponents. The rest sit at the top. */
const sideRows = [
  [],
  [],
  [0.27],
  [0.32],
  [0.66],
  [0.29, 0.67],
  [0.33, 0.69],
  [0.29, 0.665, 0.835],
  [0.32, 0.665, 0.835],
  [0.15, 0.32, 0.665, 0.835],
];

export function layOut(room: Size, players: number): Layout {
  const [tall, long] = [upright(room, players), wide(room, players)];
  const longIsLegible = long.scale >= Math.min(1, tall.scale);
  return room.width >= room.height * 1.3 && longIsLegible ? long : tall;
}

/** The place of a seat among the occupied ones. An empty seat lies halfway between its neighbours. */
export function buttonPoint(layout: Layout, seats: number[], button: number): Point {
  const distance = (seat: number) => (seat - button + 100) % 100;
  const byDistance = seats.toSorted((a, b) => distance(a) - distance(b));
  const neighbours = seats.includes(button) ? [button, button] : [byDistance[0], byDistance.at(-1)];
  const [a = layout.pot, b = a] = neighbours.map((seat) => layout.places[seats.indexOf(seat ?? -1)]?.button);
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

/** Clockwise, starting from the viewer. */
export function fromViewer<T extends { seat: number }>(players: T[], viewer: number | null): T[] {
  const distance = ({ seat }: T) => (seat - (viewer ?? 0) + 100) % 100;
  return players.toSorted((a, b) => distance(a) - distance(b));
}

function fit(room: Size, least: Size, most: Size) {
  const scale = Math.max(0.01, Math.min(room.width / least.width, room.height / least.height));
  return {
    scale,
    width: Math.min(most.width, room.width / scale),
    height: Math.min(most.height, room.height / scale),
  };
}

function upright(room: Size, players: number): Layout {
  const { scale, width, height } = fit(room, { width: 360, height: 436 }, { width: 520, height: 640 });
  const middle = width / 2;
  const opponents = Math.max(0, players - 1);
  const left = (sideRows[opponents] ?? []).map((share): Place => {
    const y = share * height;
    // In the top corner the rail curves in, so the chips lie lower.
    if (share < 0.2) return { seat: { x: 41, y }, bet: { x: 112, y: y + 32 }, button: { x: 93, y: y + 6 } };
    return {
      seat: { x: 41, y },
      bet: { x: 110, y: y - (share > 0.8 ? 39 : 12) },
      button: { x: 93, y: y + 14 },
    };
  });
  const mirror = ({ x, y }: Point) => ({ x: width - x, y });
  const right = left.map((it) => ({ seat: mirror(it.seat), bet: mirror(it.bet), button: mirror(it.button) }));
  const top = ([[], [0], [-56, 56]][opponents - 2 * left.length] ?? []).map((offset): Place => {
    const x = middle + offset;
    return { seat: { x, y: 40 }, bet: { x, y: 94 }, button: { x: x + (offset > 0 ? -52 : 52), y: 58 } };
  });
  const board = { x: middle, y: height * 0.495 };
  return {
    ...{
      scale,
      width,
      height,
      board,
      inset: { x: 16, y: 34 },
      cornerRadius: 124,
      seatWidth: 76,
      boardCardWidth: 44,
    },
    pot: { x: middle, y: board.y - 54 },
    caption: { x: middle, y: board.y + 54 },
    places: [own(width, height, { x: 63, y: -18 }), ...left.toReversed(), ...top, ...right],
  };
}

function wide(room: Size, players: number): Layout {
  const { scale, width, height } = fit(room, { width: 760, height: 430 }, { width: 880, height: 480 });
  const centre = { x: width / 2, y: height / 2 };
  const radius = centre.y - 42;
  const straight = centre.x - 54 - radius;
  const others = Array.from({ length: Math.max(0, players - 1) }, (_, index): Place => {
    const { offset, outward } = onRail((index + 1) / players, straight, radius);
    const seat = { x: centre.x + offset + outward.x * radius, y: centre.y + outward.y * radius };
    const reach = 1 / Math.max(Math.abs(outward.x) / 98, Math.abs(outward.y) / 58);
    const bet = { x: seat.x - outward.x * reach, y: seat.y - outward.y * reach };
    const side = outward.x > 0.01 ? -1 : 1;
    return { seat, bet, button: { x: seat.x + side * 62, y: seat.y + 25 } };
  });
  const board = { x: centre.x, y: centre.y - 8 };
  return {
    ...{
      scale,
      width,
      height,
      board,
      inset: { x: 40, y: 36 },
      cornerRadius: height,
      seatWidth: 96,
      boardCardWidth: 54,
    },
    pot: { x: centre.x, y: board.y - 60 },
    caption: { x: centre.x, y: board.y + 60 },
    places: [own(width, height, { x: 64, y: -22 }), ...others],
  };
}

function own(width: number, height: number, button: Point): Place {
  const x = width / 2;
  return {
    seat: { x, y: height - 4 - ownSeat.height / 2 },
    bet: { x, y: height - ownSeat.height - 20 },
    button: { x: x + button.x, y: height + button.y },
  };
}

/** A share of the way clockwise from the bottom of a table with two straight sides and two round ends. */
function onRail(share: number, straight: number, radius: number): { offset: number; outward: Point } {
  const side = share <= 0.5 ? -1 : 1;
  const bend = Math.PI * radius;
  const travelled = Math.min(share, 1 - share) * 2 * (2 * straight + bend);
  const angle = Math.min(bend, Math.max(0, travelled - straight)) / radius;
  const offset = Math.min(travelled, straight, 2 * straight + bend - travelled);
  return { offset: side * offset, outward: { x: side * Math.sin(angle), y: Math.cos(angle) } };
}
