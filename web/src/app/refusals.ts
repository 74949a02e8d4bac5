import type { ParlorError } from "@parlor/client";

export type Wording = (params: Record<string, string | number>) => string;

/** By `code`, or by `code.reason` where one code has several cases. */
export type Refusals = Record<string, Wording>;

export function wordingIn(refusals: Refusals, { code, params }: ParlorError): string | undefined {
  const key = [`${code}.${String(params["reason"])}`, code].find((key) => Object.hasOwn(refusals, key));
  return key && refusals[key]?.(params as Parameters<Wording>[0]);
}
