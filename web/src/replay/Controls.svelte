<script lang="ts">
  import type { Seq } from "@parlor/client";
  import Icon from "../widgets/Icon.svelte";
  import ForkButton from "./ForkButton.svelte";
  import type { Playhead } from "./playhead.svelte";

  /** `shown` is the moment on the table, which `caption` is about. */
  let { playhead, shown, caption }: { playhead: Playhead; shown: Seq; caption: string } = $props();

  const MOVE_MS = 1200;
  const UNSEEN_MS = 100;

  const { start, wanted, forks } = $derived(playhead);
  const end = $derived(playhead.latest.seq);
  const position = $derived(
    `${(wanted - start + 1).toLocaleString("en")} of ${(end - start + 1).toLocaleString("en")}`,
  );
  const marks = $derived(forks.map(([first, last]) => `M${first - start} 1h${last - first}`).join(""));
  let playing = $state(false);

  $effect(() => {
    if (!playing || shown !== wanted) return;
    if (shown >= end) return void (playing = false);
    const timer = setTimeout(() => playhead.seek(shown + 1), caption ? MOVE_MS : UNSEEN_MS);
    return () => clearTimeout(timer);
  });

  function go(seq: Seq) {
    playing = false;
    playhead.seek(seq);
  }

  function toggle() {
    if (!playing && wanted >= end) playhead.seek(start);
    playing = !playing;
  }

  /** Keys that a table, a dialog or a control has a use for are left to it. */
  function onkeydown(event: KeyboardEvent) {
    const { key, target, defaultPrevented, altKey, ctrlKey, metaKey } = event;
    const isIn = (selector: string) => target instanceof Element && target.closest(selector) !== null;
    if (defaultPrevented || altKey || ctrlKey || metaKey || isIn("dialog, select, [type=radio]")) return;
    const stop = { ArrowLeft: wanted - 1, ArrowRight: wanted + 1, Home: start, End: end }[key];
    if (stop !== undefined) go(stop);
    else if (key === " " && !isIn("button, summary, [type=checkbox]")) toggle();
    else return;
    event.preventDefault();
  }
</script>

<svelte:window {onkeydown} />

{#snippet step(label: string, icon: "first" | "previous" | "next" | "last", to: Seq)}
  <button class="button quiet icon" aria-label={label} title={label} onclick={() => go(to)}>
    <Icon name={icon} />
  </button>
{/snippet}

<section aria-label="Replay">
  <div class="told">
    <p class={{ muted: !caption }} role="status" title={caption}>
      {caption || "Nothing of note happens."}
    </p>
    <span class="muted">{position}</span>
  </div>
  <div class="track">
    <input
      type="range"
      aria-label="Moment"
      aria-valuetext={position}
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
    <div class="steps">
      {@render step("First moment", "first", start)}
      {@render step("Step back", "previous", wanted - 1)}
      <button class="button icon" aria-label={playing ? "Pause" : "Play"} onclick={toggle}>
        <Icon name={playing ? "pause" : "play"} />
      </button>
      {@render step("Step forward", "next", wanted + 1)}
      {@render step("Last moment", "last", end)}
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
</style>
