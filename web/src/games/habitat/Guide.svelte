<script lang="ts">
  import Dialog from "../../widgets/Dialog.svelte";
  import { centre, distance, hexagon, RADIUS } from "./hex";
  import Piece from "./map/Piece.svelte";
  import Tile from "./map/Tile.svelte";
  import type { Kind } from "./types";

  let { onclose }: { onclose: () => void } = $props();
  const SAMPLE = { A1: "water", B1: "forest", C1: "desert", D1: "swamp", E1: "mountain" } as const;
  const PAGES: { title: string; text: string; pieces: [space: string, kind: Kind, set: number][] }[] = [
    {
      title: "Find the creature",
      text: "It lives on the one space that fits everyone’s secret clue. You know only yours, such as “within 1 space of water”, which includes the water itself. Work out the others and get there first.",
      pieces: [],
    },
    {
      title: "Discs and cubes",
      text: "A disc says “it could be here, by my clue”. A cube says “it cannot”, and closes the space for good. Nobody may lie. The game opens with two cubes from each player.",
      pieces: [
        ["B1", "disc", 0],
        ["D1", "cube", 0],
        ["E1", "cube", 0],
      ],
    },
    {
      title: "On your turn, ask…",
      text: "Pick a space and ask one player about it. They answer with a disc or a cube. If it is a cube, you must give something away too: a cube of your own, elsewhere.",
      pieces: [
        ["C1", "cube", 1],
        ["E1", "cube", 0],
      ],
    },
    {
      title: "…or search",
      text: "Put your disc on a space that your clue allows. The others answer in turn. The first cube stops the search and costs you a cube. If all put discs, you win. With two players, each has two clues, answered apart.",
      pieces: [
        ["B1", "disc", 0],
        ["B1", "disc", 1],
        ["B1", "disc", 2],
      ],
    },
  ];
  let number = $state(0);
  const page = $derived(PAGES[number]);
  const last = $derived(number === PAGES.length - 1);
</script>

<Dialog title="How to play" {onclose}>
  {#if page}
    <svg viewBox="-34 -28 248 82" aria-hidden="true">
      {#each Object.entries(SAMPLE) as [space, terrain] (space)}
        {const here = $derived(page.pieces.filter(([where]) => where === space))}
        <g transform="translate({centre(space).x} {centre(space).y})">
          <Tile {terrain} />
          {#if distance(space, "A1") > 1}<path d={hexagon(RADIUS)} fill="#150f1e" opacity="0.45" />{/if}
          {#each here as [, kind, index], place (place)}
            <g transform="translate({(place - (here.length - 1) / 2) * 16})"><Piece {kind} {index} /></g>
          {/each}
        </g>
      {/each}
    </svg>
    <div class="words" aria-live="polite">
      <h3>{page.title}</h3>
      <p>{page.text}</p>
    </div>
  {/if}
  <div class="row">
    <button class="button" disabled={number === 0} onclick={() => number--}>Back</button>
    <span class="grow muted count">{number + 1} of {PAGES.length}</span>
    <button class="button primary" onclick={() => (last ? onclose() : number++)}>
      {last ? "Play" : "Next"}
    </button>
  </div>
  <p class="muted">Inspired by the board game Cryptid, by Hal Duncan and Ruth Veevers.</p>
</Dialog>

<style>
  .words {
    min-height: 10rem;
  }
  h3 {
    margin-bottom: var(--space-1);
  }
  .count {
    text-align: center;
  }
</style>
