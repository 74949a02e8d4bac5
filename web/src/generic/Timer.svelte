<script lang="ts">
  import type { Clock } from "../games/game";
  import { sentence, type Names } from "./reading";

  let { clock, names }: { clock: Clock<unknown>; names: Names } = $props();

  let now = $state(performance.now());
  const left = $derived(Math.min(Math.max(clock.endsAt - now, 0), clock.totalMs));
  const name = $derived(Object.values(sentence(clock.timer, names)).filter(Boolean).join(" "));
  const shown = $derived.by(() => {
    const seconds = Math.ceil(left / 1000);
    if (seconds >= 7200) return `${Math.floor(seconds / 3600)} h`;
    return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  });

  $effect(() => {
    const ticker = setInterval(() => (now = performance.now()), 200);
    return () => clearInterval(ticker);
  });
</script>

<div class="row" role="timer" aria-label={name}>
  <span class="muted truncate">{name}</span>
  <span class="track grow"><span style:scale="{left / (clock.totalMs || 1)} 1"></span></span>
  <strong>{shown}</strong>
</div>

<style>
  .track {
    height: 0.375rem;
    overflow: hidden;
    border-radius: var(--radius-full);
    background: var(--surface-sunken);
  }
  .track span {
    display: block;
    height: 100%;
    background: var(--accent);
    transform-origin: left;
    transition: scale 200ms linear;
  }
  strong {
    font-size: var(--text-sm);
    font-variant-numeric: tabular-nums;
  }
</style>
