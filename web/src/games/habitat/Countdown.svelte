<script lang="ts">
  import type { TableProps } from "../game";
  import type { Habitat } from "./game";
  import { awaitedKeepers, clockOf, isAway, msLeft, timeLeft } from "./waiting";

  /** Says how long the game will wait for someone who is away or silent, and lets the host wait longer. */
  let {
    view,
    lobby,
    clocks,
    legal,
    act,
  }: Pick<TableProps<Habitat>, "view" | "lobby" | "clocks" | "legal" | "act"> = $props();
  /** A running keeper answers well within this time, so the countdown is not shown before it has passed. */
  const USUAL_ANSWER_MS = 3000;

  const seat = $derived(awaitedKeepers(view)[0] ?? view.waiting?.seat);
  const player = $derived(view.players.find((player) => player.seat === seat));
  const clock = $derived(player && clockOf(player.seat, view, clocks));
  // An extension restarts the clock, and the countdown must stay visible when it does.
  let shownAt = $state<string>();
  const waitKey = $derived(JSON.stringify([view.tokens.length, view.waiting]));
  const late = $derived(
    player && clock && (isAway(player, lobby) || clock.totalMs - msLeft(clock) > USUAL_ANSWER_MS),
  );
  $effect(() => {
    if (late) shownAt = waitKey;
  });
</script>

{#if clock && (late || shownAt === waitKey)}
  <div class="row">
    <p class="grow" role="timer">
      {#if clock.timer.type === "absence"}They are away, and will be skipped in <b>{timeLeft(clock)}</b>.
      {:else if view.ending}The audit goes ahead in <b>{timeLeft(clock)}</b>.
      {:else}With no answer, the game ends unsolved in <b>{timeLeft(clock)}</b>.{/if}
    </p>
    {#if legal.some(({ type }) => type === "extend")}
      <button class="button small" onclick={() => act({ type: "extend" })}>Wait longer</button>
    {/if}
  </div>
{/if}

<style>
  p {
    font-size: var(--text-sm);
    line-height: 1.25;
  }
  b {
    color: var(--danger);
    font-variant-numeric: tabular-nums;
  }
  button {
    flex: none;
  }
</style>
