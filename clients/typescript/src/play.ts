import { ParlorError } from "./error.js";
import type { RoomListener, Subscription } from "./subscription.js";
import type { Update } from "./wire.js";

/** Returns an action or a promise of one, or undefined to wait for the next update. */
export type Choose = (update: Update) => unknown;

/** These refusals only mean that the game has moved on. */
const OUTDATED_CODES = ["stale", "finished"];

/** Makes one decision at a time, always on the latest update. */
export async function play(
  subscribe: (listener: RoomListener) => Subscription,
  choose: Choose,
  closed: AbortSignal,
): Promise<Update> {
  const news: { update?: Update; error?: ParlorError } = {};
  let wake = () => {};
  const tell = (latest: typeof news) => {
    Object.assign(news, latest);
    wake();
  };
  const room = subscribe({ onUpdate: (update) => tell({ update }), onError: (error) => tell({ error }) });
  const stop = () =>
    tell({
      error: news.error ?? new ParlorError(0, { code: "closed", message: "The connection is closed." }),
    });
  closed.addEventListener("abort", stop);
  try {
    for (let wanted = 0; ;) {
      const { update, error } = news;
      if (update?.status === "finished") return update;
      if (error) throw error;
      if (!update || update.seq < wanted || !isAwaited(update)) {
        await new Promise<void>((resolve) => (wake = resolve));
        continue;
      }
      wanted = update.seq + 1;
      const action = await choose(update);
      if (action === undefined) continue;
      try {
        wanted = await room.act(action, update.seq);
      } catch (refusal) {
        if (!(refusal instanceof ParlorError && OUTDATED_CODES.includes(refusal.code))) throw refusal;
      }
    }
  } finally {
    closed.removeEventListener("abort", stop);
    room.close();
  }
}

function isAwaited({ legal }: Update): boolean {
  return legal.some((offer) => !(offer as { optional?: boolean }).optional);
}
