<script lang="ts">
  import { m } from "#messages";
  import { grab, pull, release, type Drag } from "./drag";
  import { cellAt, columnOf, neighbour, placeName, quadrantOf, rowOf, SIDE } from "./grid";
  import type { Axis, CanSwap, Cell, Swap } from "./grid";
  import type { Piece } from "./overlay";
  import Tiles from "./Tiles.svelte";
  import type { ScoredWord, Signal } from "./types";

  interface Props {
    pieces: Piece[];
    words: ScoredWord[];
    signals: Signal[];
    yours: number[];
    canSwap: CanSwap;
    onswap: (swap: Swap) => void;
    selected?: Cell;
  }

  /** Takes drags, taps and keys on a grid of cells that stay put while the tiles slide beneath. */
  let { pieces, words, signals, yours, canSwap, onswap, selected = $bindable() }: Props = $props();

  const ARROWS: Record<string, [Axis, number]> = {
    ArrowLeft: ["across", -1],
    ArrowRight: ["across", 1],
    ArrowUp: ["down", -1],
    ArrowDown: ["down", 1],
  };

  let grid: HTMLElement;
  let drag = $state.raw<Drag>();
  let pointer: number | undefined;
  let focused = $state<Cell>();
  const tabStop = $derived(focused ?? pieces.find(({ cell }) => yours.includes(quadrantOf(cell)))?.cell ?? 0);

  function press(event: PointerEvent, cell: Cell) {
    if (event.button !== 0 || (drag && !event.isPrimary)) return;
    pointer = event.pointerId;
    drag = grab(cell, event, grid.clientWidth / SIDE);
  }

  function move(event: PointerEvent) {
    if (drag && event.pointerId === pointer) drag = pull(drag, event, canSwap);
  }

  function lift(event: PointerEvent) {
    if (!drag || event.pointerId !== pointer) return;
    const last = pull(drag, event, canSwap);
    drag = undefined;
    if (event.type === "pointercancel") return;
    if (!last.axis) return tap(last.cell);
    selected = undefined;
    const swap = release(last);
    if (swap) onswap(swap);
  }

  function tap(cell: Cell) {
    const from = selected;
    const swapping = from !== undefined && canSwap(from, cell);
    selected = swapping || from === cell ? undefined : cell;
    if (swapping) onswap({ from, to: cell });
  }

  function steer(event: KeyboardEvent, from: Cell) {
    if (event.key === "Escape") selected = drag = undefined;
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const to = neighbour(from, ...arrow);
    if (to === undefined) return;
    if (event.shiftKey || (selected === from && yours.includes(quadrantOf(from)))) {
      if (!canSwap(from, to)) return;
      onswap({ from, to });
      if (selected === from) selected = to;
    }
    grid.querySelectorAll("button")[to]?.focus();
  }
</script>

<svelte:window onpointermove={move} onpointerup={lift} onpointercancel={lift} />

<Tiles {pieces} {words} {yours} {drag} {selected}>
  <div bind:this={grid} class="cells" role="group" aria-label={m.fourplay_board()} data-repeatable>
    {#each pieces as { letter, cell } (cell)}
      <!-- A click with no pointer behind it comes from a key or a screen reader. -->
      <button
        class={{ movable: yours.includes(quadrantOf(cell)) }}
        aria-label="{letter}, {placeName(cell)}"
        aria-pressed={cell === selected}
        tabindex={cell === tabStop ? 0 : -1}
        onpointerdown={(event) => press(event, cell)}
        onclick={({ detail }) => detail === 0 && tap(cell)}
        onkeydown={(event) => steer(event, cell)}
        onfocus={() => (focused = cell)}
      ></button>
    {/each}
  </div>
  {#each signals as { seat, at, ask } (`${seat} ${cellAt(at)} ${ask}`)}
    <div
      class="signal"
      aria-hidden="true"
      data-quadrant={seat}
      style:translate="{columnOf(cellAt(at)) * 100}% {rowOf(cellAt(at)) * 100}%"
    >
      {#if ask}<b>{ask}?</b>{/if}
    </div>
  {/each}
</Tiles>

<style>
  .cells {
    position: absolute;
    inset: 0;
    z-index: 5;
    display: grid;
    grid-template: repeat(8, 12.5%) / repeat(8, 12.5%);
    touch-action: none;
  }
  button {
    padding: 0;
    border: 0;
    border-radius: 2cqw;
    outline-offset: -1px;
    background: none;
    touch-action: none;
  }
  .movable {
    cursor: grab;
  }
  .movable:active {
    cursor: grabbing;
  }
  .signal {
    position: absolute;
    z-index: 4;
    width: var(--cell);
    height: var(--cell);
    border: 1cqw solid var(--hue);
    border-radius: 50%;
    animation: beckon 900ms 3;
  }
  b {
    position: absolute;
    bottom: 80%;
    left: 50%;
    padding: 0 1.4cqw;
    border-radius: var(--radius-full);
    background: color-mix(in srgb, var(--hue) 65%, black);
    color: white;
    font-size: 3.4cqw;
    translate: -50%;
  }

  @keyframes beckon {
    from {
      box-shadow: 0 0 0 0 var(--hue);
    }
    to {
      box-shadow: 0 0 0 5cqw transparent;
    }
  }
</style>
