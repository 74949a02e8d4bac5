import { createSubscriber } from "svelte/reactivity";

const tick = createSubscriber((update) => {
  const ticker = setInterval(update, 200);
  return () => clearInterval(ticker);
});

/** Reading this makes a component update as time passes. */
export function msLeft(clock: { endsAt: number; totalMs: number }): number {
  tick();
  return Math.min(clock.totalMs, Math.max(0, clock.endsAt - performance.now()));
}
