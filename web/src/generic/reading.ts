/** Interprets a game's JSON by the conventions that docs/services.md lists. */
import type { Player, RoomLobby } from "@parlor/client";
import { m } from "#messages";
import { capitalised } from "../app/formats";
import { DECIMAL_MARK } from "../app/amounts";
import { translate } from "../app/game-words.svelte";

export type Fields = Record<string, unknown>;

export interface Names {
  /** Returns a seat's name, or undefined if the seat is empty. */
  seat: (seat: number) => string | undefined;
  player: (player: Player) => string;
  /** The game's own word for a move, a field or a value, if its catalogue has one. */
  word?: (key: string) => string | undefined;
}

const SEAT = /(^|_)seats?$|^(turn|winners?|losers?|dealer|to_act)$/;
const PLAYER = /(^|_)player$/;
const BY_SEAT = /_by_seat$|^(seats|players|scores|hands|stacks)$/;
const SNAKE_CASE = /^[a-z]+(_[a-z]+)+$/;
const LONGEST_TILE = 3;

export function namesIn(lobby: RoomLobby, player: Names["player"]): Names {
  return {
    ...namesOf(lobby),
    seat: (seat) => lobby.members.find((member) => member.seat === seat)?.name,
    player,
  };
}

/** Outside a room, there are only the game's words. */
export function namesOf(script: Parameters<typeof translate>[0]): Names {
  return { seat: () => undefined, player: String, word: (key) => translate(script, { code: `word.${key}` }) };
}

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isPlain(value: unknown): boolean {
  return typeof value !== "object" || value === null;
}

/** Whether the value is short enough to be drawn as a die, a card or a square. */
export function isTile(value: unknown): boolean {
  return value === null || (isPlain(value) && text(value).length <= LONGEST_TILE);
}

function text(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

export function isBySeat(key: string, value: unknown): value is unknown[] {
  return Array.isArray(value) && BY_SEAT.test(key);
}

/** The fields that have something to show. */
export function filled(fields: Fields): [string, unknown][] {
  return Object.entries(fields).filter(([, value]) => value !== null && value !== undefined);
}

export function words(key: string, names?: Names): string {
  return names?.word?.(key) ?? key.replace(/_by_seat$/, "").replace(/[_.]+/g, " ");
}

export function label(key: string, names?: Names): string {
  return (
    new Map([
      ["seat", m.generic_player()],
      ["phase", m.generic_phase()],
      ["turn", m.generic_whose_turn()],
    ]).get(key) ?? capitalised(words(key, names))
  );
}

export function personAt(key: string, value: unknown, names?: Names): string | undefined {
  if (typeof value !== "number" || !names) return undefined;
  if (SEAT.test(key)) return names.seat(value) ?? m.generic_seat_number({ number: value + 1 });
  return PLAYER.test(key) ? names.player(value) : undefined;
}

/** Formats any value as one line of text. */
export function phrase(key: string, value: unknown, names?: Names): string {
  if (names && isBySeat(key, value)) {
    const shares = value.map((share, seat) => [names.seat(seat), phrase("", share, names)]);
    return shares.flatMap(([name, share]) => (name && share ? `${name}: ${share}` : [])).join(" · ");
  }
  if (Array.isArray(value)) {
    const items = value.map((item) => phrase(key, item, names));
    return items.join(value.every(isTile) && !SEAT.test(key) ? " " : ", ");
  }
  if (isFields(value)) return details(value, names);
  if (typeof value === "boolean") return value ? m.generic_yes() : m.generic_no();
  if (value === undefined || value === null) return "–";
  if (typeof value === "string")
    return SNAKE_CASE.test(value) ? words(value, names) : (names?.word?.(value) ?? value);
  return personAt(key, value, names) ?? text(value).replace(".", DECIMAL_MARK);
}

export function details(fields: Fields, names?: Names): string {
  const detail = ([key, value]: [string, unknown]) =>
    `${key === "seat" || key === "type" ? "" : `${words(key, names)} `}${phrase(key, value, names)}`;
  return filled(fields).map(detail).join(", ");
}

/** An event or a timer: whose it is, what it is, and the rest. */
export function sentence(thing: unknown, names: Names): { who?: string; what: string; rest: string } {
  if (!isFields(thing)) return { what: label(phrase("", thing, names)), rest: "" };
  const { type, ...fields } = thing;
  const subject = ["seat", "player"].find((key) => typeof fields[key] === "number");
  const who = subject && personAt(subject, fields[subject], names);
  const rest = details(subject ? { ...fields, [subject]: null } : fields, names);
  const what = typeof type === "string" ? type : "";
  return { who, what: who ? words(what, names) : label(what, names), rest };
}
