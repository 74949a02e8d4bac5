<script lang="ts">
  import type { Seq } from "@parlor/client";
  import { m } from "#messages";
  import { LOCALE } from "../app/language";
  import Icon from "../widgets/Icon.svelte";
  import ForkButton from "./ForkButton.svelte";
  import type { Playhead } from "./playhead.svelte";

  /** `shown` is the moment on the table, which happened at the time `at`, and which `caption` is about. */
  let { playhead, shown, at, caption }: { playhead: Playhead; shown: Seq; at: number; caption: string } =
    $props();

  const MOVE_MS = 1200;

  const { start, end, wanted, forks } = $derived(playhead);
  const time = $derived(new Date(at).toLocaleTimeString(LOCALE, { timeStyle: "medium" }));
  const marks = $derived(
    forks
      .map(([first, last]) => `M${Math.min(first, end) - start} 1H${Math.min(last, end) - start}`)
      .join(""),
  );
  let playing = $state(false);

  $effect(() => {
    if (!playing || shown !== wanted) return;
    if (shown >= end) return void (playing = false);
    const timer = setTimeout(() => playhead.step(1), MOVE_MS);
    return () => clearTimeout(timer);
  });

  function go(seq: Seq) {
    playing = false;
    void playhead.seek(seq);
  }

  function step(direction: 1 | -1) {
    playing = false;
    playhead.step(direction);
  }

  const moves = {
    first: () => go(start),
    previous: () => step(-1),
    next: () => step(1),
    last: () => go(end),
  };

  async function toggle() {
    if (!playing && wanted >= end) await playhead.seek(start);
    playing = !playing;
  }

  /** Ignores the keys that a table, a dialog or a control handles itself. */
  function onkeydown(event: KeyboardEvent) {
    const { key, target, defaultPrevented, altKey, ctrlKey, metaKey } = event;
    const isIn = (selector: string) => target instanceof Element && target.closest(selector) !== null;
    if (defaultPrevented || altKey || ctrlKey || metaKey || isIn("dialog, select, [type=radio]")) return;
    const move = { ArrowLeft: moves.previous, ArrowRight: moves.next, Home: moves.first, End: moves.last }[
      key
    ];
    if (move) move();
    else if (key === " " && !isIn("button, summary, [type=checkbox]")) void toggle();
    else return;
    event.preventDefault();
  }
</script>

<svelte:window {onkeydown} />

{#snippet button(label: string, icon: keyof typeof moves)}
  <button class="button quiet icon" aria-label={label} title={label} onclick={moves[icon]}>
    <Icon name={icon} />
  </button>
{/snippet}

<section aria-label={m.replay_replay()}>
  <div class="told">
    <p role="status" title={caption}>{caption}</p>
    <span class="muted">{time}</span>
  </div>
  <div class="track">
    <input
      type="range"
      aria-label={m.replay_moment()}
      aria-valuetext={time}
      min={start}
      max={end}
      value={wanted}
      oninput={({ currentTarget }) => go(currentTarget.valueAsNumber)}
    />
    <svg viewBox="0 0 {Math.max(1, end - start)} 2" preserveAspectRatio="none" aria-hidden="true">
      <path d={marks} />
    </svg>
  </div>
  <div class="buttons">
    <div class="steps" data-repeatable>
      {@render button(m.replay_first_moment(), "first")}
      {@render button(m.replay_step_back(), "previous")}
      <button class="button icon" aria-label={playing ? m.replay_pause() : m.replay_play()} onclick={toggle}>
        <Icon name={playing ? "pause" : "play"} />
      </button>
      {@render button(m.replay_step_forward(), "next")}
      {@render button(m.replay_last_moment(), "last")}
    </div>
    {#if forks.length > 0}<ForkButton {playhead} {go} />{/if}
  </div>
</section>

<style>
  section {
    padding: var(--space-2) max(var(--space-2), 50% - 26rem);
    border-top: 1px solid var(--border);
    background: var(--surface);
  }
  .told {
    display: flex;
    justify-content: space-between;
    gap: var(--space-3);
    font-size: var(--text-sm);
  }
  /* Its height is fixed, so that the table does not jump from one moment to the next. */
  p {
    display: -webkit-box;
    height: 2lh;
    overflow: hidden;
    font-weight: 600;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  span {
    flex: none;
    font-variant-numeric: tabular-nums;
  }
  .track {
    display: grid;
    margin-bottom: var(--space-2);
  }
  input {
    width: 100%;
    height: 1.75rem;
    min-height: 0;
    margin: 0;
    padding: 0;
    border: 0;
    outline-offset: -4px;
    background: none;
  }
  /* The thumb's centre stops half a thumb short of each end. */
  svg {
    width: calc(100% - 16px);
    height: 4px;
    margin-inline: 8px;
    overflow: visible;
  }
  path {
    stroke: var(--gold);
    stroke-linecap: round;
    stroke-width: 7px;
    vector-effect: non-scaling-stroke;
  }
  .buttons {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-1);
  }
  .steps {
    display: flex;
  }
  .steps:only-child {
    margin-inline: auto;
  }
  @media (min-width: 34rem) and (max-height: 30rem) {
    section {
      display: grid;
      grid-template: minmax(0, 1fr) auto auto / minmax(0, 1fr);
      padding: var(--space-2);
      border-top: 0;
      border-left: 1px solid var(--border);
    }
    .told,
    .buttons {
      flex-direction: column;
      gap: var(--space-1);
    }
    p {
      height: auto;
      -webkit-line-clamp: 6;
      line-clamp: 6;
    }
  }
</style>
