<script lang="ts">
  import type { Snippet } from "svelte";
  import { m } from "#messages";

  /** Lets the player zoom and pan its content by pinching, with the wheel and by dragging. */
  let { children }: { children: Snippet } = $props();
  const CLOSEST = 4;
  const DRAG_PIXELS = 8;
  let frame: HTMLElement;
  let scale = $state(1);
  /** The content's corner, as fractions of the frame, so that it survives a resize. */
  let corner = $state({ x: 0, y: 0 });
  let fingers: PointerEvent[] = [];
  let travelled = 0;

  /** Pans until `element` can be seen. */
  export function reveal(element: Element) {
    const [inner, outer] = [element.getBoundingClientRect(), frame.getBoundingClientRect()];
    pan(
      Math.max(0, outer.left - inner.left) + Math.min(0, outer.right - inner.right),
      Math.max(0, outer.top - inner.top) + Math.min(0, outer.bottom - inner.bottom),
    );
  }

  /** Zooms around a point of the screen, or around the middle if none is given. */
  export function zoom(factor: number, about?: { x: number; y: number }) {
    const { left, top, width, height } = frame.getBoundingClientRect();
    const [x, y] = about ? [(about.x - left) / width, (about.y - top) / height] : [0.5, 0.5];
    const growth = Math.min(CLOSEST, Math.max(1, scale * factor)) / scale;
    scale *= growth;
    corner = { x: x - (x - corner.x) * growth, y: y - (y - corner.y) * growth };
    pan(0, 0);
  }

  function pan(across: number, down: number) {
    const clamp = (offset: number) => Math.min(0, Math.max(1 - scale, offset));
    corner = {
      x: clamp(corner.x + across / frame.clientWidth),
      y: clamp(corner.y + down / frame.clientHeight),
    };
  }

  function press(event: PointerEvent) {
    if (event.isPrimary) [fingers, travelled] = [[], 0];
    fingers.push(event);
  }

  function drag(now: PointerEvent) {
    const before = fingers.find(({ pointerId }) => pointerId === now.pointerId);
    if (!before) return;
    const other = fingers.find((finger) => finger !== before);
    fingers = other ? [now, other] : [now];
    travelled += gap(before, now);
    pan((now.x - before.x) / fingers.length, (now.y - before.y) / fingers.length);
    if (!other) return;
    zoom(gap(now, other) / (gap(before, other) || 1), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
  }

  function lift(event: PointerEvent) {
    fingers = fingers.filter(({ pointerId }) => pointerId !== event.pointerId);
  }

  function turnWheel(event: WheelEvent) {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 400), event);
  }

  const gap = (a: PointerEvent, b: PointerEvent) => Math.hypot(a.x - b.x, a.y - b.y);
</script>

<svelte:window onpointermove={drag} onpointerup={lift} onpointercancel={lift} />

<div class="frame" data-repeatable bind:this={frame}>
  <div
    class="content"
    role="presentation"
    style:transform="translate({corner.x * 100}%, {corner.y * 100}%) scale({scale})"
    onpointerdown={press}
    onwheel={turnWheel}
    onclickcapture={(event) => travelled > DRAG_PIXELS && event.stopPropagation()}
  >
    {@render children()}
  </div>
  {#if scale > 1.01}<button class="button small" onclick={() => zoom(0)}>{m.habitat_whole_map()}</button>{/if}
</div>

<style>
  .frame {
    position: relative;
    overflow: clip;
    touch-action: none;
    user-select: none;
  }
  .frame:has(.content :global(:focus-visible)) {
    outline: 3px solid var(--focus);
    outline-offset: -3px;
  }
  .content {
    position: absolute;
    inset: 0;
    transform-origin: 0 0;
  }
  button {
    position: absolute;
    top: var(--space-2);
    right: var(--space-2);
  }
</style>
