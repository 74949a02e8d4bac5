import { recall, remember } from "../../../app/storage";
import type { Digest } from "../types";

/** What this browser saw or sent at the time of a hand, so that the server cannot rewrite it afterwards. */
export interface Note {
  seedCommitment?: Digest;
  entropy?: Digest;
  fingerprint?: string;
}

/** The keys come from `handKey`. */
export type Notes = Record<string, Note>;

/** Each table counts its own hands. `table` is missing when there is only one. */
export function handKey(hand: number, table?: number): string {
  return table ? `${hand} at table ${table}` : String(hand);
}

const ROOMS_KEPT = 3;

export function notesOf(room: string): Notes {
  return stored()[room] ?? {};
}

/** Only the first note of each kind is kept, so that it cannot be overwritten. */
export function addNote(room: string, hand: string, note: Note): void {
  const { [room]: notes = {}, ...others } = stored();
  notes[hand] = { ...note, ...notes[hand] };
  const kept = Object.entries(others).slice(1 - ROOMS_KEPT);
  remember("deals", JSON.stringify({ ...Object.fromEntries(kept), [room]: notes }));
}

function stored(): Record<string, Notes> {
  try {
    return { ...(JSON.parse(recall("deals") ?? "{}") as Record<string, Notes>) };
  } catch {
    return {};
  }
}
