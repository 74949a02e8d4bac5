import { cubicOut } from "svelte/easing";
import { prefersReducedMotion } from "svelte/motion";
import type { TransitionConfig } from "svelte/transition";
import type { Point } from "./geometry";

/** Moves an element between its own position (`home`) and another point of the table. */
export function travel(_node: Element, trip: { home: Point; away: Point; delay?: number }): TransitionConfig {
  const [x, y] = [trip.away.x - trip.home.x, trip.away.y - trip.home.y];
  if (prefersReducedMotion.current) return { duration: 0 };
  return {
    delay: trip.delay ?? 0,
    duration: 480,
    easing: cubicOut,
    css: (near, far) => `transform: translate(${x * far}px, ${y * far}px); opacity: ${Math.min(1, near * 4)}`,
  };
}

/** The style that centres an element of class `at` on a point. */
export function at({ x, y }: Point): string {
  return `left: ${x}px; top: ${y}px`;
}
