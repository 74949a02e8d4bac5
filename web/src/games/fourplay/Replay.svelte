<script lang="ts">
  import { m } from "#messages";
  import { afterSwaps, CELLS, lettersOf, swapOf } from "./grid";
  import Tiles from "./Tiles.svelte";
  import type { ScoredWord, Tile } from "./types";
  import WordList from "./WordList.svelte";

  interface Journey {
    start: string[];
    swaps: { from: Tile; to: Tile; score: number }[];
    words: ScoredWord[];
  }

  /** Replays a team's swaps up to its best board, and shows that board first. */
  let { replay }: { replay: unknown } = $props();

  const STEP_MS = 450;
  const { start, swaps, words } = $derived(replay as Journey);
  let step = $derived(swaps.length);
  let playing = $state(false);
  const pieces = $derived.by(() => {
    const letters = lettersOf(start);
    const identities = afterSwaps(CELLS, swaps.slice(0, step).map(swapOf));
    return identities.map((id, cell) => ({ id, cell, letter: letters[id] ?? "" }));
  });
  const score = $derived(swaps[step - 1]?.score);

  $effect(() => {
    if (!playing) return;
    const timer = setInterval(() => (step < swaps.length ? step++ : (playing = false)), STEP_MS);
    return () => clearInterval(timer);
  });

  function toggle() {
    playing = !playing;
    if (playing && step === swaps.length) step = 0;
  }

  function stepBy(change: number) {
    playing = false;
    step = Math.max(0, Math.min(swaps.length, step + change));
  }
</script>

<div
  role="img"
  aria-label={m.fourplay_board_letters({
    letters: pieces
      .map(({ letter }) => letter)
      .join("")
      .replace(/.{8}/g, "$& "),
  })}
>
  <Tiles {pieces} {words} />
</div>
<div class="row">
  <button class="button icon" aria-label={m.fourplay_previous_swap()} onclick={() => stepBy(-1)}>‹</button>
  <button class="button icon" aria-label={m.fourplay_next_swap()} onclick={() => stepBy(1)}>›</button>
  <input class="grow" type="range" aria-label={m.fourplay_swap()} max={swaps.length} bind:value={step} />
  <button class="button" disabled={swaps.length === 0} onclick={toggle}>
    {playing ? m.fourplay_pause() : m.fourplay_play()}
  </button>
</div>
<p class="muted">
  {m.fourplay_swap_step_of_count({ step, count: swaps.length })}{score === undefined
    ? ""
    : ` · ${m.fourplay_score_score({ score })}`}
</p>
<WordList {words} />
