/**
 * The positions of the table's parts. The table is drawn in units of its own, and then scaled to the
 * available space.
 */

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

/** How large the parts are drawn. */
export interface Sizes {
  /** For a short screen: smaller cards, and lower plates. */
  compact: boolean;
  seat: Size;
  ownSeat: Size;
  boardCardWidth: number;
}

export interface Layout extends Size, Sizes {
  scale: number;
  /** The margins between the edges of the drawing and the outside of the rail. */
  inset: Point;
  cornerRadius: number;
  board: Point;
  pot: Point;
  caption: Point;
  /** These are listed clockwise from the viewer, who is at the bottom. */
  places: Place[];
}

export const betSize: Size = { width: 54, height: 18 };
export const buttonSize = 18;
/** This is in pixels. The buttons in the four corners, such as the menu, are not scaled. */
export const cornerSize: Size = { width: 42, height: 38 };

/** A table for a phone, with up to three seats along the top and the bottom, and two on each side. */
interface Plan extends Sizes {
  least: Size;
  most: Size;
  /** How far down each row lies at the least height. */
  rows: Record<"upper" | "upperBet" | "pot" | "board" | "caption" | "lower" | "lowerBet", number>;
}

const tallPlan: Plan = {
  compact: false,
  seat: { width: 76, height: 72 },
  ownSeat: { width: 100, height: 98 },
  boardCardWidth: 44,
  least: { width: 360, height: 384 },
  most: { width: 480, height: 580 },
  rows: { upper: 114, upperBet: 106, pot: 130, board: 182, caption: 239, lower: 250, lowerBet: 268 },
};

const shortPlan: Plan = {
  compact: true,
  seat: { width: 74, height: 56 },
  ownSeat: { width: 100, height: 66 },
  boardCardWidth: 36,
  least: { width: 360, height: 278 },
  most: { width: 580, height: 384 },
  rows: { upper: 88, upperBet: 87, pot: 87, board: 125, caption: 168, lower: 185, lowerBet: 193 },
};

/** The places in use, by number of opponents. They count clockwise from the viewer's left, so 4 is opposite. */
const placesInUse = [
  [],
  [4],
  [2, 6],
  [2, 4, 6],
  [1, 3, 5, 7],
  [1, 2, 4, 6, 7],
  [1, 2, 3, 5, 6, 7],
  [1, 2, 3, 4, 5, 6, 7],
  [0, 1, 2, 3, 5, 6, 7, 8],
  [0, 1, 2, 3, 4, 5, 6, 7, 8],
];

export function layOut(room: Size, players: number): Layout {
  const [tall, short] = [planned(room, players, tallPlan), planned(room, players, shortPlan)];
  if (room.width < room.height * 1.3) return tall.scale >= Math.min(1, short.scale) ? tall : short;
  const long = wide(room, players);
  return long.scale >= 1 ? long : short;
}

/** A button on an empty seat is drawn at the player before it, who acts last in its place. */
export function buttonPoint(layout: Layout, seats: number[], button: number): Point {
  const distances = seats.map((seat) => (button - seat + 100) % 100);
  return layout.places[distances.indexOf(Math.min(...distances))]?.button ?? layout.pot;
}

/** The seats are listed clockwise, starting from the viewer. */
export function fromViewer<T extends { seat: number }>(players: T[], viewer: number | null): T[] {
  const distance = ({ seat }: T) => (seat - (viewer ?? 0) + 100) % 100;
  return [...players].sort((a, b) => distance(a) - distance(b));
}

function fit(room: Size, least: Size, most: Size) {
  const scale = Math.max(0.01, Math.min(room.width / least.width, room.height / least.height));
  return {
    scale,
    width: Math.min(most.width, room.width / scale),
    height: Math.min(most.height, room.height / scale),
  };
}

function planned(room: Size, players: number, { least, most, rows, ...sizes }: Plan): Layout {
  const { scale, width, height } = fit(room, least, most);
  const { seat, ownSeat } = sizes;
  const middle = width / 2;
  /** Each row moves down by its share of the spare height. */
  const down = (y: number, share: number) => y + share * (height - least.height);
  // The text keeps its size when the table is scaled down, so a bet then takes more of the table.
  const betWidth = Math.min(betSize.width / Math.min(1, scale), betSize.width + width - least.width);
  const besideBet = (betSize.width + buttonSize) / 2 + 1;

  const onSide = (y: number, betY: number, towardsBoard: 1 | -1): Place => ({
    seat: { x: 2 + seat.width / 2, y },
    bet: { x: 3 + seat.width + betWidth / 2, y: betY },
    button: { x: 48, y: y + towardsBoard * (seat.height / 2 + 12) },
  });
  const onTop = (x: number, betX: number): Place => ({
    seat: { x, y: 1 + seat.height / 2 },
    bet: { x: betX, y: 11 + seat.height },
    button: { x: betX + besideBet, y: 11 + seat.height },
  });
  const [topX, bottomX] = [middle - width * 0.225, middle - width * 0.25];
  const bottomLeft: Place = {
    seat: { x: bottomX, y: height - 1 - seat.height / 2 },
    bet: { x: bottomX + (sizes.compact ? 13 : 4), y: height - 11 - seat.height },
    button: { x: bottomX - seat.width / 2 - 11, y: height - 53 },
  };
  const left = [
    bottomLeft,
    onSide(down(rows.lower, 0.62), down(rows.lowerBet, 0.62), -1),
    onSide(down(rows.upper, 0.28), down(rows.upperBet, 0.28), 1),
    onTop(topX, topX + 7),
  ];
  const mirror = ({ x, y }: Point) => ({ x: width - x, y });
  const right = left.map((it) => ({ seat: mirror(it.seat), bet: mirror(it.bet), button: mirror(it.button) }));
  const others = [...left, onTop(middle, middle), ...right.reverse()];
  const own: Place = {
    seat: { x: middle, y: height - 1 - ownSeat.height / 2 },
    bet: { x: middle, y: height - 11 - ownSeat.height },
    button: { x: middle + besideBet, y: height - 11 - ownSeat.height },
  };
  return {
    ...sizes,
    ...{ scale, width, height, inset: { x: 14, y: seat.height * 0.42 }, cornerRadius: 110 },
    pot: { x: middle, y: down(rows.pot, 0.45) },
    board: { x: middle, y: down(rows.board, 0.46) },
    caption: { x: middle, y: down(rows.caption, 0.47) },
    places: [own, ...others.filter((_, index) => placesInUse[players - 1]?.includes(index))],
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
  const { ownSeat } = tallPlan;
  const own: Place = {
    seat: { x: centre.x, y: height - 4 - ownSeat.height / 2 },
    bet: { x: centre.x, y: height - ownSeat.height - 20 },
    button: { x: centre.x + 64, y: height - 22 },
  };
  const board = { x: centre.x, y: centre.y - 8 };
  return {
    ...{ compact: false, seat: { width: 96, height: 72 }, ownSeat, boardCardWidth: 54 },
    ...{ scale, width, height, board, inset: { x: 40, y: 36 }, cornerRadius: height },
    pot: { x: centre.x, y: board.y - 60 },
    caption: { x: centre.x, y: board.y + 64 },
    places: [own, ...others],
  };
}

/**
 * Returns the point at a fraction of the way round, clockwise from the bottom, of a table with two straight
 * sides and two round ends.
 */
function onRail(share: number, straight: number, radius: number): { offset: number; outward: Point } {
  const side = share <= 0.5 ? -1 : 1;
  const bend = Math.PI * radius;
  const travelled = Math.min(share, 1 - share) * 2 * (2 * straight + bend);
  const angle = Math.min(bend, Math.max(0, travelled - straight)) / radius;
  const offset = Math.min(travelled, straight, 2 * straight + bend - travelled);
  return { offset: side * offset, outward: { x: side * Math.sin(angle), y: Math.cos(angle) } };
}
