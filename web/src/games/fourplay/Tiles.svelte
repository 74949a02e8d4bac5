<script lang="ts">
  import type { Snippet } from "svelte";
  import { displacement, type Drag } from "./drag";
  import { cellsOf, columnOf, quadrantOf, rowOf, type Cell } from "./grid";
  import type { Piece } from "./overlay";
  import type { ScoredWord } from "./types";

  interface Props {
    /** The tiles, in the order of their cells. */
    pieces: Piece[];
    words: ScoredWord[];
    /** The quadrants to highlight. */
    yours?: number[];
    drag?: Drag;
    selected?: Cell;
    /** This is drawn over the tiles. `--cell` is the size of one tile. */
    children?: Snippet;
  }

  /** Draws a board, and handles no input. */
  let { pieces, words, yours = [0, 1, 2, 3], drag, selected, children }: Props = $props();

  // A pending swap may have broken a word that the view still lists.
  const standing = $derived(
    words.filter(
      (word) =>
        cellsOf(word)
          .map((cell) => pieces[cell]?.letter)
          .join("") === word.word.toUpperCase(),
    ),
  );
  // Moving an element in the document would cut its transition short.
  const inFixedOrder = $derived(pieces.toSorted((a, b) => a.id - b.id));
</script>

<div class="board">
  <div class="picture" aria-hidden="true">
    {#each [0, 1, 2, 3] as quadrant (quadrant)}
      <div class={["quadrant", { yours: yours.includes(quadrant) }]} data-quadrant={quadrant}></div>
    {/each}
    {#each inFixedOrder as { id, letter, cell } (id)}
      {const shift = $derived(displacement(drag, cell))}
      <div
        class={[
          "tile",
          {
            sliding: shift,
            lifted: drag?.axis ? cell === drag.cell : cell === selected,
            theirs: !yours.includes(quadrantOf(cell)),
          },
        ]}
        data-piece={id}
        data-quadrant={quadrantOf(cell)}
        style:translate="{(columnOf(cell) + (shift?.x ?? 0)) * 100}% {(rowOf(cell) + (shift?.y ?? 0)) * 100}%"
      >
        <span>{letter}</span>
      </div>
    {/each}
    {#each standing as { word, row, column, across, points, repeat } (`${word} ${row} ${column} ${across}`)}
      <div
        class={["word", { across, repeat }]}
        style:grid-area="{row + 1} / {column + 1} / span {across ? 1 : word.length} / span {across
          ? word.length
          : 1}"
      >
        {#if !repeat}<b>{points}</b>{/if}
      </div>
    {/each}
  </div>
  {@render children?.()}
</div>

<style>
  :global([data-quadrant="0"]) {
    --hue: #d9583b;
  }
  :global([data-quadrant="1"]) {
    --hue: #3485d6;
  }
  :global([data-quadrant="2"]) {
    --hue: #2c9c69;
  }
  :global([data-quadrant="3"]) {
    --hue: #9a62d6;
  }
  .board {
    --cell: 12.5cqw;
    position: relative;
    container-type: inline-size;
    aspect-ratio: 1;
    isolation: isolate;
    -webkit-user-select: none;
    user-select: none;
  }
  .picture {
    position: absolute;
    inset: 0;
    display: grid;
    grid-template: repeat(8, 12.5%) / repeat(8, 12.5%);
  }
  .quadrant {
    position: absolute;
    width: 50%;
    height: 50%;
    border-radius: 2.4cqw;
    background: color-mix(in srgb, var(--hue) 34%, var(--bg));
  }
  .quadrant:nth-child(even) {
    left: 50%;
  }
  .quadrant:nth-child(n + 3) {
    top: 50%;
  }
  .quadrant.yours {
    background: color-mix(in srgb, var(--hue) 90%, var(--bg));
  }
  .tile {
    position: absolute;
    width: 12.5%;
    height: 12.5%;
    padding: 0.75cqw;
    transition: translate 240ms cubic-bezier(0.25, 1.25, 0.5, 1);
  }
  .sliding {
    transition: none;
  }
  span {
    display: grid;
    place-items: center;
    height: 100%;
    border-radius: 1.8cqw;
    background: var(--surface-raised);
    box-shadow: 0 0.4cqw 0 #0003;
    font: 750 6.2cqw / 1 var(--font-body);
    transition: scale var(--quick);
  }
  .theirs span {
    background: color-mix(in srgb, var(--hue) 15%, var(--surface));
    box-shadow: none;
    font-weight: 600;
  }
  .lifted {
    z-index: 3;
  }
  .lifted span {
    box-shadow:
      0 0 0 0.7cqw var(--text),
      0 1.4cqw 3cqw #0006;
    scale: 1.08;
  }
  /* A word is marked by a stripe. Most tiles are in some word, so colouring whole tiles would hide the quadrants. */
  .word {
    position: relative;
    margin: 1.3cqw 2.4cqw;
    border: max(1px, 0.25cqw) solid #c98a12;
    border-radius: var(--radius-full);
    animation: form 900ms var(--ease);
  }
  .across {
    margin: 2.4cqw 1.3cqw;
  }
  .word:not(.repeat)::before {
    position: absolute;
    inset: 0;
    border-radius: inherit;
    background: #ffd95c80;
    mix-blend-mode: multiply;
    content: "";
  }
  :global([data-theme="dark"]) .word:not(.repeat)::before {
    background: #f2b95030;
    mix-blend-mode: screen;
  }
  .repeat {
    border-style: dashed;
    animation: none;
  }
  b {
    position: absolute;
    bottom: -1.4cqw;
    left: -2cqw;
    z-index: 2;
    min-width: 3.8cqw;
    padding-inline: 0.6cqw;
    border-radius: var(--radius-full);
    background: var(--gold);
    color: var(--on-gold);
    font-size: 2.8cqw;
    line-height: 3.8cqw;
    text-align: center;
    animation: count 900ms var(--ease);
  }
  .across b {
    inset: -2cqw -1.4cqw auto auto;
  }

  @keyframes form {
    from {
      background: #fff9;
      box-shadow: 0 0 5cqw 2cqw var(--gold);
    }
  }
  @keyframes count {
    0% {
      scale: 0;
    }
    25%,
    55% {
      scale: 2;
    }
  }
</style>
