<script lang="ts">
  let { endsAt, label }: { endsAt: number; label: string } = $props();
  let now = $state(performance.now());
  const seconds = $derived(Math.max(0, Math.ceil((endsAt - now - 250) / 1000)));

  $effect(() => {
    const ticker = setInterval(() => (now = performance.now()), 250);
    return () => clearInterval(ticker);
  });
</script>

<span role="timer" aria-label={label} class={{ low: seconds <= 10 }}>
  {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
</span>

<style>
  span {
    padding: 0.15em 0.7em;
    border-radius: 2em;
    background: var(--tile);
    font-weight: 700;
    font-variant-numeric: tabular-nums;
  }
  .low {
    background: var(--gold);
    color: var(--ink);
  }
</style>
