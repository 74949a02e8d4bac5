<script lang="ts">
  import { m } from "#messages";
  import type { Clock } from "../game";
  import { msLeft } from "./clock.svelte";

  interface Props {
    clock: Clock<unknown>;
    /** What the time bank adds once `clock` runs out. */
    bankSeconds: number;
    inBank: boolean;
  }

  const { clock, bankSeconds, inBank }: Props = $props();

  // The server spends the time bank a few seconds at a time, but the player sees one countdown.
  const leftMs = $derived(msLeft(clock) + (inBank ? bankSeconds * 1000 : 0));
  const seconds = $derived(Math.ceil(leftMs / 1000));
  const urgent = $derived(leftMs < Math.min(10_000, clock.totalMs / 3));
  const short = (count: number) => (count < 100 ? count : `${Math.ceil(count / 60)}m`);
</script>

<div
  class={["clock", { urgent: urgent || inBank }]}
  role="timer"
  aria-label={inBank
    ? m.holdem_seconds_seconds_left_in_time({ seconds })
    : m.holdem_seconds_seconds_left({ seconds })}
>
  {#if !inBank}<span class="bar" style:scale="{leftMs / clock.totalMs} 1"></span>{/if}
  <!-- A word here would cover the player's own card. -->
  <span class="count">
    {#if inBank}+{/if}{short(seconds)}{#if !inBank && urgent && bankSeconds > 0}<small>
        +{short(bankSeconds)}
      </small>{/if}
  </span>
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
    inset: auto 6px 0;
    height: 2px;
    border-radius: 2px;
    background: var(--colour);
    transform-origin: left;
    transition: scale 200ms linear;
  }
  .count {
    position: absolute;
    top: -21px;
    right: -3px;
    min-width: 22px;
    padding: 0 3px;
    white-space: nowrap;
    border-radius: 11px;
    background: var(--colour);
    color: var(--on-gold);
    font-size: max(12px, var(--least-text));
    font-weight: 700;
    line-height: 22px;
    box-shadow: 0 1px 3px #0008;
  }
  small {
    font-size: max(11px, var(--least-text));
  }
</style>
