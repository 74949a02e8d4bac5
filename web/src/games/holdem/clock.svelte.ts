import { createSubscriber } from "svelte/reactivity";

const tick = createSubscriber((update) => {
  const ticker = setInterval(update, 200);
  return () => clearInterval(ticker);
});

/** Whatever reads this is kept up to date. */
export function msLeft(clock: { endsAt: number; totalMs: number }): number {
  tick();
  return Math.min(clock.totalMs, Math.max(0, clock.endsAt - performance.now()));
}
