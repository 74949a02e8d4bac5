import type { Status } from "@parlor/client";
import { m } from "#messages";

export const STATUSES: Record<Status, string> = {
  waiting: m.status_waiting(),
  playing: m.status_playing(),
  finished: m.status_finished(),
};
