<script lang="ts">
  import type { Seat } from "@parlor/client";
  import { onDestroy, untrack } from "svelte";
  import { MediaQuery } from "svelte/reactivity";
  import { m } from "#messages";
  import FittedName from "../FittedName.svelte";
  import type { TableProps } from "../game";
  import Arm from "./Arm.svelte";
  import Countdown from "./Countdown.svelte";
  import type { Rps } from "./game";
  import { HANDS } from "./hands";
  import Throws from "./Throws.svelte";
  import type { Hand, Round } from "./types";

  let { view, legal, seat, lobby, history, clocks, act, holdResult, replay }: TableProps<Rps> = $props();

  const SHAKE_MS = 720;
  const PHRASES: Record<Hand, string> = {
    rock: m.rps_rock_blunts_scissors(),
    paper: m.rps_paper_wraps_rock(),
    scissors: m.rps_scissors_cut_paper(),
  };
  const reducedMotion = new MediaQuery("prefers-reduced-motion: reduce");

  // The result of a round that ends on screen is shown only after the hands have finished shaking.
  const latestReveal = $derived(history.findLast(({ event }) => event.type === "revealed")?.key);
  let shownReveal = $state(untrack(() => latestReveal));
  const shaking = $derived(latestReveal !== shownReveal && !reducedMotion.current && !replay);
  $effect(() => {
    const key = latestReveal;
    const timer = setTimeout(() => (shownReveal = key), SHAKE_MS);
    return () => clearTimeout(timer);
  });

  $effect(() => holdResult(shaking));
  onDestroy(() => holdResult(false));

  let sending = $state<Hand | null>(null);
  const chosen = $derived(view.hand ?? sending);
  const over = $derived(lobby.status === "finished");
  const sides = $derived(seat === 1 ? ([1, 0] as const) : ([0, 1] as const));
  const revealed = $derived(shaking || (chosen && !over) || view.forfeited !== null ? null : view.last);

  const member = (side: Seat) => lobby.members.find((member) => member.seat === side);
  const nameAt = (side: Seat) => member(side)?.name ?? m.rps_empty_seat();

  const caption = $derived.by(() => {
    if (shaking) return [m.rps_rock_paper_scissors(), ""];
    if (view.forfeited !== null)
      return [
        m.rps_won_by_forfeit(),
        m.rps_name_left_the_game({ name: member(view.forfeited)?.name ?? m.rps_a_player() }),
      ];
    if (revealed) return tell(revealed);
    if (chosen)
      return [
        m.rps_you_chose_hand({ hand: HANDS[chosen] }),
        m.rps_waiting_for_name({ name: nameAt(sides[1]) }),
      ];
    if (over) return [m.rps_no_round_was_played(), ""];
    return [
      seat === null || replay ? m.rps_waiting_for_the_throws() : m.rps_make_your_throw(),
      m.rps_both_stay_hidden_until_both(),
    ];
  });

  function tell({ hands, winner }: Round) {
    if (winner === null) return [m.rps_both_threw_hand({ hand: HANDS[hands[0]] }), m.rps_nobody_scores()];
    return [
      PHRASES[hands[winner ? 1 : 0]],
      winner === seat ? m.rps_you_take_the_round() : m.rps_name_takes_the_round({ name: nameAt(winner) }),
    ];
  }

  function pose(side: 0 | 1) {
    if (shaking) return "shaking";
    if (!revealed) return view.thrown[side] || over ? "still" : "waiting";
    return revealed.winner === null ? "still" : revealed.winner === side ? "won" : "lost";
  }

  function standing(side: 0 | 1) {
    if (over || shaking) return "";
    return view.thrown[side]
      ? m.rps_ready()
      : member(side)?.presence === "away"
        ? m.rps_away()
        : m.rps_choosing();
  }

  async function onthrow(hand: Hand) {
    sending = hand;
    await act({ type: "throw", hand });
    sending = null;
  }
</script>

<div class="table">
  <div class="felt">
    <div class="scores">
      {#each sides as side (side)}
        {const score = $derived(view.scores[side] - Number(shaking && view.last?.winner === side))}
        <div
          class="side seat-{side}"
          role="group"
          aria-label={side === seat ? m.rps_your_score() : m.rps_name_s_score({ name: nameAt(side) })}
        >
          <p class="name"><FittedName name={side === seat ? m.rps_you() : nameAt(side)} /></p>
          {#key score}<p class="score">{score}</p>{/key}
          <p class={["standing", { ready: view.thrown[side] && !over && !shaking }]}>{standing(side)}</p>
        </div>
        {#if side === sides[0]}<p class="round">
            {m.rps_round_round_of_rounds({
              round: view.round - Number(shaking && !over),
              rounds: view.rounds,
            })}
          </p>{/if}
      {/each}
    </div>
    <div class="arms">
      {#each sides as side (side)}
        <div class="seat-{side}">
          <Arm
            hand={revealed?.hands[side] ?? (side === seat && !shaking ? chosen : null)}
            pose={pose(side)}
            mirrored={side === sides[1]}
          />
        </div>
      {/each}
    </div>
    <div class="caption" role="status">
      <h2>{caption[0]}</h2>
      <p>{caption[1]} {revealed && legal.length > 0 ? m.rps_throw_again() : ""}</p>
    </div>
    {#each over ? [] : clocks as { timer, endsAt } (timer.seat)}
      <p class="absence">{m.rps_name_forfeits_in({ name: nameAt(timer.seat) })} <Countdown {endsAt} /></p>
    {/each}
  </div>
  {#if seat !== null && !over && !replay}
    <Throws
      offered={shaking || sending ? [] : legal.map(({ hand }) => hand)}
      {chosen}
      onthrow={(hand: Hand) => void onthrow(hand)}
    />
  {/if}
</div>

<style>
  .table {
    display: flex;
    flex-direction: column;
    gap: var(--space-3);
    width: min(58rem, 100%);
    height: min(48rem, 100%);
    margin: auto;
    padding: var(--space-3);
  }
  .felt {
    display: grid;
    flex: 1;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    min-height: 0;
    padding-block: clamp(0.25rem, 2dvh, 1.5rem);
    overflow: hidden;
    border: 6px solid var(--rail);
    border-radius: 2rem;
    background: radial-gradient(ellipse at 50% 45%, var(--felt) 30%, var(--felt-edge));
    color: var(--on-felt);
    box-shadow:
      inset 0 0 2rem #0006,
      var(--shadow-sm);
    text-align: center;
  }
  .seat-0 {
    --sleeve: #d95c45;
  }
  .seat-1 {
    --sleeve: #5b93d6;
  }
  .scores {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto minmax(0, 1fr);
    align-items: center;
    padding-inline: var(--space-2);
  }
  .side {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    justify-items: center;
  }
  .name {
    max-width: 100%;
    border-bottom: 3px solid var(--sleeve);
    font-weight: 600;
  }
  .score {
    font: 700 clamp(1.5rem, 7dvh, 3.5rem) / 1.2 var(--font-display);
    animation: pop var(--slow) var(--ease);
  }
  .standing,
  .round {
    padding: 0.15rem var(--space-2);
    border-radius: var(--radius-full);
    font-size: var(--text-xs);
    font-weight: 600;
  }
  .standing {
    min-height: 1.4rem;
  }
  .ready {
    background: var(--gold);
    color: var(--on-gold);
  }
  .round {
    background: var(--felt-edge);
  }
  .arms {
    display: grid;
    grid-template: minmax(0, 1fr) / repeat(2, minmax(0, 19rem));
    justify-content: center;
  }
  .absence {
    font-size: var(--text-sm);
    font-weight: 600;
  }
  .caption {
    min-height: 4.5rem;
    padding-inline: var(--space-2);
  }

  /* A short, wide screen has its throws at the side, and each score on one line. */
  @media (max-height: 30rem) and (orientation: landscape) {
    .table {
      flex-direction: row;
      padding: var(--space-2);
    }
    .side {
      display: flex;
      align-items: center;
      justify-content: center;
      column-gap: var(--space-2);
      flex-wrap: wrap;
    }
    .standing {
      flex-basis: 100%;
      max-width: max-content;
      margin-inline: 25%;
    }
    .caption {
      min-height: 3.25rem;
    }
  }

  @keyframes pop {
    from {
      color: var(--gold);
      transform: scale(1.7);
    }
  }
</style>
