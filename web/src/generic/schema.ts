import type { Schema } from "../../../packages/game/src/types";
import { isFields } from "./reading";

export type { Schema };

/** The fields of an object's schema, in the order of its form. */
export function fieldsOf(schema: unknown): [string, Schema][] {
  return Object.entries((isFields(schema) && (schema as Schema).properties) || {});
}

/** For a game that has no schema for its options, the type of each default value chooses its field. */
export function fieldsLike(defaults: unknown): [string, Schema][] {
  const typeOf = (value: unknown) =>
    (["boolean", "number", "string"] as const).find((type) => typeof value === type);
  return Object.entries(isFields(defaults) ? defaults : {}).map(([key, value]) => [
    key,
    { type: typeOf(value) },
  ]);
}
