<script lang="ts">
  import { m } from "#messages";
  import { mark } from "../../app/formats";
  import Marked from "../../widgets/Marked.svelte";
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
  {const time = $derived(mark(timeLeft(clock)))}
  <div class="row">
    <p class="grow" role="timer">
      {#if clock.timer.type === "absence"}<Marked text={m.habitat_they_are_away_and_will({ time })} />
      {:else if view.ending}<Marked text={m.habitat_audit_goes_ahead_in_time({ time })} />
      {:else}<Marked text={m.habitat_with_no_answer_game_ends({ time })} />{/if}
    </p>
    {#if legal.some(({ type }) => type === "extend")}
      <button class="button small" onclick={() => act({ type: "extend" })}>{m.habitat_wait_longer()}</button>
    {/if}
  </div>
{/if}

<style>
  p {
    font-size: var(--text-sm);
    line-height: 1.25;
  }
  p :global(strong) {
    color: var(--danger);
    font-variant-numeric: tabular-nums;
  }
  button {
    flex: none;
  }
</style>
