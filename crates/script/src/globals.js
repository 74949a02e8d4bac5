// Makes a script's globals depend only on the room's seed and the record's time.

/**
 * @typedef {object} Host
 * @property {() => number} now
 * @property {(bound: number) => number} below
 * @property {() => number} fraction
 * @property {(line: string) => void} log
 */

/** @param {Host} host */
export default function prepare(host) {
  const Real = Date;
  /** @param {number[]} parts */
  function Fixed(...parts) {
    if (!new.target) return new Real(host.now()).toString();
    const [first = host.now(), ...others] = parts;
    const time = others.length > 0 ? Real.UTC(first, ...others) : first;
    return /** @type {unknown} */ (Reflect.construct(Real, [time], new.target));
  }
  Object.assign(Fixed, { prototype: Real.prototype, now: host.now, parse: Real.parse, UTC: Real.UTC });

  // Local time is UTC, so that a record is decided alike on every machine.
  const methods = /** @type {Record<string, unknown>} */ (/** @type {unknown} */ (Real.prototype));
  for (const name of Object.getOwnPropertyNames(methods)) {
    if (name.includes("UTC")) methods[name.replace("UTC", "")] = methods[name];
  }
  Object.assign(methods, { constructor: Fixed, getTimezoneOffset: () => 0 });

  /** @param {unknown[]} values */
  const log = (...values) => host.log(values.map(show).join(" "));
  Math.random = host.fraction;
  Object.assign(globalThis, {
    Date: Fixed,
    console: { log, debug: log, info: log, warn: log, error: log },
    structuredClone: (/** @type {unknown} */ value) =>
      /** @type {unknown} */ (JSON.parse(JSON.stringify([value]))[0]),
  });
}

/** @param {unknown} value */
function show(value) {
  try {
    return typeof value === "object" && !(value instanceof Error) ? JSON.stringify(value) : String(value);
  } catch {
    return "[not JSON]";
  }
}
