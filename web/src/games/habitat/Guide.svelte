<script lang="ts">
  import { m } from "#messages";
  import Dialog from "../../widgets/Dialog.svelte";
  import { centre, distance, hexagon, RADIUS } from "./hex";
  import Piece from "./map/Piece.svelte";
  import Tile from "./map/Tile.svelte";
  import type { Kind } from "./types";

  let { onclose }: { onclose: () => void } = $props();
  const SAMPLE = { A1: "water", B1: "forest", C1: "desert", D1: "swamp", E1: "mountain" } as const;
  const PAGES: { title: string; text: string; pieces: [space: string, kind: Kind, set: number][] }[] = [
    {
      title: m.habitat_find_the_creature(),
      text: m.habitat_it_lives_on_one_space(),
      pieces: [],
    },
    {
      title: m.habitat_discs_and_cubes(),
      text: m.habitat_disc_says_it_could_be_here(),
      pieces: [
        ["B1", "disc", 0],
        ["D1", "cube", 0],
        ["E1", "cube", 0],
      ],
    },
    {
      title: m.habitat_on_your_turn_ask(),
      text: m.habitat_pick_space_and_ask_one(),
      pieces: [
        ["C1", "cube", 1],
        ["E1", "cube", 0],
      ],
    },
    {
      title: m.habitat_or_search(),
      text: m.habitat_put_your_disc_on_space(),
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

<Dialog title={m.habitat_how_to_play()} {onclose}>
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
    <button class="button" disabled={number === 0} onclick={() => number--}>{m.habitat_back()}</button>
    <span class="grow muted count">{m.habitat_page_of_count({ page: number + 1, count: PAGES.length })}</span>
    <button class="button primary" onclick={() => (last ? onclose() : number++)}>
      {last ? m.habitat_play() : m.habitat_next()}
    </button>
  </div>
  <p class="muted">{m.habitat_inspired_by_board_game_cryptid()}</p>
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
  @media (height < 28rem) {
    svg {
      height: 3rem;
    }
    .words {
      min-height: 0;
      font-size: var(--text-sm);
    }
  }
</style>
