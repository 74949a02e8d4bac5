import type { Notice, Patch, Update } from "@parlor/client";
import { Patcher } from "../../clients/typescript/src/patches";

/** For one socket's frames, in order. It turns each patch into a whole update. */
export function withWholeUpdates(): (text: string) => string {
  const rooms = new Map<string, Patcher>();
  return (text) => {
    const frame = JSON.parse(text) as Update | Patch | Notice;
    if (frame.type !== "update" && frame.type !== "patch") return text;
    const patcher = rooms.get(frame.room) ?? new Patcher();
    rooms.set(frame.room, patcher);
    return JSON.stringify(patcher.take(frame) ?? frame);
  };
}
