<script lang="ts">
  import { untrack } from "svelte";
  import { m } from "#messages";
  import Leaderboard from "../../daily/Leaderboard.svelte";
  import Dialog from "../../widgets/Dialog.svelte";
  import Icon from "../../widgets/Icon.svelte";
  import type { TableProps } from "../game";
  import Board from "./Board.svelte";
  import type { Fourplay } from "./game";
  import { cellAt, offeredSwaps, QUADRANT_NAMES, quadrantOf, tileAt, type Cell, type Swap } from "./grid";
  import HowToPlay from "./HowToPlay.svelte";
  import { catchUp, emptyOverlay, pieces, propose, rollBack, shownSignals } from "./overlay";
  import Owners from "./Owners.svelte";
  import Scores from "./Scores.svelte";
  import Signals from "./Signals.svelte";
  import type { Action } from "./types";
  import WordList from "./WordList.svelte";

  let { view, legal, seat, lobby, clocks, history, nameOf, act, report, replay }: TableProps<Fourplay> =
    $props();

  const PAR_RETRY_MS = 10_000;

  let stored = $state.raw(untrack(() => emptyOverlay(history)));
  let selected = $state<Cell>();
  let par = $state<number>();
  let open = $state<"help" | "leaderboard">();
  const close = () => (open = undefined);

  // This is derived, so that the overlay and the view change in the same frame.
  const overlay = $derived.by(() => {
    const current = catchUp(stored, history, seat);
    return legal.length > 0 ? current : rollBack(current);
  });
  $effect(() => void (stored = overlay));

  const shown = $derived(pieces(view.board, overlay));
  const signals = $derived(shownSignals(view.signals, overlay));
  const canSwap = $derived(offeredSwaps(legal));
  const yours = $derived([
    ...new Set(legal.flatMap((it) => (it.type === "swap" ? quadrantOf(cellAt(it.from)) : []))),
  ]);
  const hint = $derived.by(() => {
    if (seat === null || legal.length === 0)
      return m.fourplay_best_best_at_swap_swaps({ best: view.best, swaps_to_best: view.swaps_to_best });
    if (view.day === null) return m.fourplay_practice_all_four_quadrants_are_yours();
    const quadrant = QUADRANT_NAMES[seat] ?? "";
    if (view.owners.includes(null)) return m.fourplay_you_have_quadrant_drag_tiles({ quadrant });
    return m.fourplay_drag_your_tiles_quadrant_tap({ quadrant });
  });

  $effect(() => {
    if (par !== undefined) return;
    // The game goes on without a par, so a failure only means trying again.
    const fetchPar = () =>
      void report("par.json").then(
        (text) => (par = (JSON.parse(text) as { par: number }).par),
        () => {},
      );
    untrack(fetchPar);
    const timer = setInterval(fetchPar, PAR_RETRY_MS);
    return () => clearInterval(timer);
  });

  async function swap(made: Swap) {
    stored = propose(overlay, made);
    if (!(await act({ type: "swap", from: tileAt(made.from), to: tileAt(made.to) })))
      stored = rollBack(overlay, made);
  }

  function signal(action: Action) {
    selected = undefined;
    void act(action);
  }

  function ownerName(quadrant: number): string {
    const owner = view.owners[quadrant] ?? null;
    return owner === null ? m.fourplay_someone() : nameOf(owner);
  }
</script>

<div class="frame">
  <div class={["table", { replay }]} data-pending={overlay.pending.length} data-swaps={view.swaps}>
    <div class="scores row">
      <Scores score={view.score} best={view.best} {par} midnight={clocks[0]?.endsAt} />
      <div class="links">
        <button
          class="button quiet"
          aria-label={m.fourplay_leaderboard()}
          onclick={() => (open = "leaderboard")}
        >
          <Icon name="trophy" /><span>{m.fourplay_leaderboard()}</span>
        </button>
        <button class="button quiet" aria-label={m.fourplay_how_to_play()} onclick={() => (open = "help")}>
          <Icon name="help" /><span>{m.fourplay_how_to_play()}</span>
        </button>
      </div>
    </div>
    <div class="play">
      <div class="square">
        {#if view.day !== null}<Owners quadrants={[0, 1]} owners={view.owners} {lobby} />{/if}
        <Board
          pieces={shown}
          words={view.words}
          {signals}
          {yours}
          {canSwap}
          onswap={(made: Swap) => void swap(made)}
          bind:selected
        />
        {#if view.day !== null}<Owners quadrants={[2, 3]} owners={view.owners} {lobby} />{/if}
      </div>
    </div>
    <div class="talk">
      <Signals pieces={shown} {selected} {legal} {signals} {hint} {ownerName} onsignal={signal} />
    </div>
    <div class="words"><WordList words={view.words} /></div>
  </div>
</div>

{#if open === "help"}
  <Dialog title={m.fourplay_how_to_play()} onclose={close}><HowToPlay /></Dialog>
{:else if open === "leaderboard"}
  <Leaderboard
    game={lobby.game}
    par={view.day !== null && par ? { day: view.day, score: par } : undefined}
    onclose={close}
  />
{/if}

<style>
  .frame {
    container-type: size;
    background: radial-gradient(44rem 30rem at 50% 0, var(--glow), transparent) no-repeat;
  }
  .table {
    display: grid;
    grid-template:
      "scores" auto
      "play" minmax(0, calc(100cqw + 2rem))
      "talk" auto
      "words" minmax(2rem, 1fr) / minmax(0, 1fr);
    height: 100%;
    padding: var(--space-2);
  }
  .scores {
    grid-area: scores;
    padding-bottom: var(--space-1);
  }
  .links {
    display: flex;
  }
  .links button {
    min-width: var(--tap);
    padding: 0;
  }
  .links span {
    display: none;
  }
  .play {
    display: grid;
    grid-area: play;
    place-items: center;
    container-type: size;
  }
  .square {
    width: min(100cqw, 100cqh - 3rem);
  }
  .talk {
    grid-area: talk;
  }
  .words {
    display: grid;
    grid-area: words;
    grid-template-rows: minmax(0, 1fr);
    min-height: 0;
  }

  /* Beside a replay's controls, a phone on its side has room only for the scores and the board. */
  @container (width < 34rem) and (max-height: 22rem) {
    .replay {
      grid-template: "scores" auto "play" minmax(0, 1fr) / minmax(0, 1fr);
      padding-block: 0;
    }
    .replay :is(.talk, .words) {
      display: none;
    }
  }

  @container (min-aspect-ratio: 5 / 4) and (min-width: 34rem) {
    .table {
      grid-template:
        "play scores" auto
        "play words" minmax(0, 1fr)
        "play talk" auto / minmax(0, min(100cqh - 4rem, 44rem)) 19rem;
      justify-content: center;
      gap: var(--space-2) var(--space-5);
      padding-block: clamp(0.25rem, 10cqh - 2rem, 1.5rem);
    }
    .scores,
    .words {
      padding: clamp(0.25rem, 2cqh, 1rem) var(--space-3);
      border: 1px solid var(--border);
      border-radius: var(--radius-lg);
      background: var(--surface);
    }
    .scores {
      flex-direction: column;
      align-items: stretch;
      margin-top: clamp(0rem, 10cqh - 2rem, 1.5rem);
    }
    .links button {
      flex: 1;
      font-size: var(--text-sm);
    }
    .links span {
      display: inline;
    }
  }
</style>
