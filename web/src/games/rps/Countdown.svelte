<script lang="ts">
  let { endsAt }: { endsAt: number } = $props();
  let now = $state(performance.now());
  const seconds = $derived(Math.max(0, Math.floor((endsAt - now) / 1000)));

  $effect(() => {
    const timer = setInterval(() => (now = performance.now()), 250);
    return () => clearInterval(timer);
  });
</script>

<span role="timer">{Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}</span>
