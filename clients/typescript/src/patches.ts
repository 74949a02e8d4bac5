// The format is in docs/patches.md.

import type { Patch, RoomLobby, Update } from "./wire.js";

const NEW_ARRAY = -1;
const HEX_ARRAY = -2;

/** Turns one subscription's frames back into whole updates. */
export class Patcher {
  #last?: Update;
  #lobby?: RoomLobby;

  /** Gives nothing for a patch that is left from an earlier subscription. The caller may change the result. */
  take(frame: Update | Patch): Update | undefined {
    this.#last = frame.type === "update" ? frame : this.#last && this.#patched(this.#last, frame);
    this.#lobby = this.#last?.lobby ?? this.#lobby;
    return this.#last && (JSON.parse(JSON.stringify(this.#last)) as Update);
  }

  #patched(last: Update, patch: Patch): Update {
    const next = <T>(old: T, change: unknown) =>
      change === undefined ? old : (applyChange(old, change) as T);
    const timers = next(last.timers ?? [], patch.timers);
    const lobby = patch.lobby === undefined ? undefined : this.#lobby;
    return {
      type: "update",
      room: patch.room,
      seq: patch.seq,
      events: patch.events === undefined ? [] : next(last.events, patch.events),
      status: next(last.status, patch.status),
      seat: next(last.seat, patch.seat),
      view: next(last.view, patch.view),
      legal: next(last.legal, patch.legal),
      timers: timers.length > 0 ? timers : undefined,
      lobby: lobby && { ...next(lobby, patch.lobby), members: next(lobby.members, patch.members) },
      chat: patch.chat,
    };
  }
}

export function applyChange(old: unknown, change: unknown): unknown {
  if (typeof change !== "object" || change === null) return change;
  if (!Array.isArray(change)) {
    return Object.fromEntries(Object.entries(change).map(([key, value]) => [key, applyChange(null, value)]));
  }
  const steps = change as unknown[];
  if (steps[0] === NEW_ARRAY) return steps.slice(1).map((item) => applyChange(null, item));
  if (steps[0] === HEX_ARRAY) return unpack(steps[1] as number, steps[2] as string);
  return Array.isArray(old) ? editArray(old, steps) : editObject(old as object, steps);
}

function editArray(old: unknown[], steps: unknown[]): unknown[] {
  const items = [...old];
  for (let at = 0; at < steps.length; at++) {
    const step = steps[at] as number | [number] | [number, number, number];
    if (typeof step === "number") items[step] = applyChange(items[step], steps[++at]);
    else if (step.length === 1) items.length = step[0];
    else old.slice(step[1], step[1] + step[2]).forEach((item, offset) => (items[step[0] + offset] = item));
  }
  return items;
}

/** A Map, since assigning to an object would treat the key `__proto__` specially. */
function editObject(old: object, steps: unknown[]): object {
  const [fields, sorted] = [new Map<unknown, unknown>(Object.entries(old)), Object.keys(old).sort()];
  const keyOf = (step: unknown) => (typeof step === "number" ? sorted[step] : step);
  for (let at = 0; at < steps.length; at++) {
    const step = steps[at];
    if (Array.isArray(step)) step.forEach((removed) => fields.delete(keyOf(removed)));
    else fields.set(keyOf(step), applyChange(fields.get(keyOf(step)), steps[++at]));
  }
  return Object.fromEntries(fields) as object;
}

function unpack(width: number, base64: string): string[] {
  const digits = Array.from(atob(base64), (byte) => byte.charCodeAt(0).toString(16).padStart(2, "0")).join(
    "",
  );
  return Array.from({ length: digits.length / width }, (_, index) =>
    digits.slice(index * width, (index + 1) * width),
  );
}
