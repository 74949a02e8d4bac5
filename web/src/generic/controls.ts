/** Turns a list of legal actions into a few controls. */
import type { Fields } from "./reading";

/** Offers of one type, with the same fields. */
export interface Group {
  key: string;
  type: string;
  offers: Fields[];
  /** The fields in which the offers differ. */
  fields: string[];
  /** Whether there are too many offers for a button each, so that each field gets a menu. */
  isLong: boolean;
}

export interface Choice {
  field: string;
  values: unknown[];
  chosen: unknown;
}

const MOST_BUTTONS = 4;
const NOT_OF_THE_ACTION = ["type", "min", "max", "optional", "schema"];

/** An offer without what only describes it. `min` and `max` stay, as a script may have arguments of those names. */
export function actionOf(offer: Fields): Fields {
  return Object.fromEntries(
    Object.entries(offer).filter(([field]) => field !== "optional" && field !== "schema"),
  );
}

export function ownFields(offer: Fields): Fields {
  return Object.fromEntries(Object.entries(offer).filter(([field]) => !NOT_OF_THE_ACTION.includes(field)));
}

export function groups(legal: Fields[]): Group[] {
  const alike = new Map<string, Fields[]>();
  for (const offer of legal) {
    const key = JSON.stringify([offer.type, Object.keys(offer)]);
    if (!alike.get(key)?.push(offer)) alike.set(key, [offer]);
  }
  return [...alike].map(([key, offers]) => {
    const [first = {}] = offers;
    const differs = (field: string) => distinct(offers, field).length > 1;
    const fields = Object.keys(ownFields(first)).filter((field) => field !== amountField(first));
    const isLong = offers.length > MOST_BUTTONS || amountField(first) !== undefined || "schema" in first;
    return { key, type: String(first.type), offers, fields: fields.filter(differs), isLong };
  });
}

/** Each field offers only what goes with the choices before it, so the result is always a legal action. */
export function narrow({ offers, fields }: Group, selections: Fields): { choices: Choice[]; offer: Fields } {
  const choices = fields.map((field) => {
    const values = distinct(offers, field);
    const chosen = values.find((value) => same(value, selections[field])) ?? values[0];
    offers = offers.filter((offer) => same(offer[field], chosen));
    return { field, values, chosen };
  });
  return { choices, offer: offers[0] ?? {} };
}

/** An offer's amount is the field that equals `min`. If several do, the last is taken. */
export function amountField(offer: Fields): string | undefined {
  if (typeof offer.min !== "number" || typeof offer.max !== "number") return undefined;
  const fields = Object.keys(ownFields(offer)).filter((field) => offer[field] === offer.min);
  return fields.includes("amount") ? "amount" : fields.at(-1);
}

function distinct(offers: Fields[], field: string): unknown[] {
  return [...new Map(offers.map((offer) => [JSON.stringify(offer[field]), offer[field]])).values()];
}

function same(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
