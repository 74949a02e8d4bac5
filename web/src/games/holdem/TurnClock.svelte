<script lang="ts">
  import type { Clock } from "../game";

  const { clock }: { clock: Clock<unknown> } = $props();

  let now = $state(performance.now());
  const leftMs = $derived(Math.min(clock.totalMs, Math.max(0, clock.endsAt - now)));
  const seconds = $derived(Math.ceil(leftMs / 1000));
  const urgent = $derived(leftMs < Math.min(10_000, clock.totalMs / 3));

  $effect(() => {
    const ticker = setInterval(() => (now = performance.now()), 200);
    return () => clearInterval(ticker);
  });
</script>

<div class={["clock", { urgent }]} role="timer" aria-label="{seconds} seconds left">
  <span class="bar" style:scale="{leftMs / clock.totalMs} 1"></span>
  <span class="count">{seconds < 100 ? seconds : `${Math.ceil(seconds / 60)}m`}</span>
</div>

<style>
  .clock {
    --colour: var(--gold);
  }
  .urgent {
    --colour: #ff7b6b;
  }
  .bar {
    position: absolute;
    inset: auto 6px 1px;
    height: 3px;
    border-radius: 2px;
    background: var(--colour);
    transform-origin: left;
    transition: scale 200ms linear;
  }
  .count {
    position: absolute;
    top: -18px;
    right: -3px;
    min-width: 22px;
    border-radius: 11px;
    background: var(--colour);
    color: var(--on-gold);
    font-size: 12px;
    font-weight: 700;
    line-height: 22px;
    box-shadow: 0 1px 3px #0008;
  }
</style>
