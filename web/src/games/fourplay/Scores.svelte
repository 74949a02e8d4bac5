<script lang="ts">
  import { m } from "#messages";

  interface Props {
    score: number;
    best: number;
    par?: number;
    /** This time is on the `performance.now()` scale. */
    midnight?: number;
  }

  let { score, best, par, midnight }: Props = $props();
  let now = $state(performance.now());

  $effect(() => {
    const timer = setInterval(() => (now = performance.now()), 1000);
    return () => clearInterval(timer);
  });

  function timeLeft(ms: number): string {
    const seconds = Math.max(0, Math.floor(ms / 1000));
    const minutes = Math.floor(seconds / 60);
    return minutes < 60
      ? m.fourplay_minutes_m_seconds_s({ minutes, seconds: seconds % 60 })
      : m.fourplay_hours_h_minutes_m({ hours: Math.floor(minutes / 60), minutes: minutes % 60 });
  }
</script>

<dl>
  <div class="score">
    <dt>{m.fourplay_score()}</dt>
    <dd data-score aria-live="polite">{score}</dd>
  </div>
  <div>
    <dt>{m.fourplay_best()}</dt>
    <dd data-best>{best}</dd>
  </div>
  <div>
    <dt>{m.fourplay_par()}</dt>
    <dd>{par ?? "…"}</dd>
  </div>
  {#if midnight !== undefined}
    <div class="time">
      <dt>{m.fourplay_ends_in()}</dt>
      <dd>{timeLeft(midnight - now)}</dd>
    </div>
  {/if}
</dl>

<style>
  dl {
    display: flex;
    flex: 1;
    justify-content: space-around;
    gap: var(--space-2);
    margin: 0;
    text-align: center;
  }
  dt {
    color: var(--text-muted);
    font-size: var(--text-xs);
    font-weight: 600;
  }
  dd {
    margin: 0;
    font: 700 var(--text-lg) / 1.9rem var(--font-body);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .score dd {
    min-width: 2ch;
    color: var(--accent);
    font-size: 1.9rem;
  }
  .time dd {
    font-size: var(--text-sm);
  }
</style>
