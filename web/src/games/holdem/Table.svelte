<script lang="ts">
  import { onDestroy, untrack } from "svelte";
  import type { TableProps } from "../game";
  import ActionBar from "./ActionBar.svelte";
  import Felt from "./Felt.svelte";
  import type { Holdem } from "./game";
  import { Projector, type Scene } from "./staging";
  import Standings from "./Standings.svelte";
  import Story from "./Story.svelte";
  import { chips } from "./wording";

  const { view, legal, seat, lobby, options, clocks, history, nameOf, act }: TableProps<Holdem> = $props();

  let shown = $state.raw<Scene & { current: boolean }>();
  const projector = new Projector((scene, current) => (shown = { ...scene, current }));
  onDestroy(() => projector.stop());
  $effect.pre(() => {
    const scene = { view, history, finished: lobby.status === "finished" };
    untrack(() => projector.push(scene, options.pause_seconds * 1000));
  });

  // Nothing is offered until the table on the screen is the one that the move would be made at.
  const offers = $derived(shown?.current && shown.view === view ? legal : []);
  const me = $derived(seat === null ? null : view.seats[seat]);
  const myTurn = $derived(offers.some((offer) => !offer.optional));
  const comeback = $derived(offers.find((offer) => offer.type === "rebuy" || offer.type === "sit_in"));
  const turnKey = $derived(history.findLast(({ event }) => event.type === "to_act")?.key);

  const status = $derived.by(() => {
    if (!shown || shown.finished) return "";
    const { phase, turn, seats, last_hand } = shown.view;
    const acting = turn === null ? null : seats[turn];
    if (acting) return acting.seat === seat ? "Your turn" : `Waiting for ${nameOf(acting.player)}`;
    if (phase === "waiting") return "Waiting for another player with chips";
    if (phase === "in_hand") return "Dealing…";
    return last_hand ? "That was the last hand" : "The next hand is coming";
  });
</script>

{#if shown}
  <div class="holdem">
    <div class="layout">
      <div class="stage">
        <Felt
          view={shown.view}
          viewer={seat}
          {lobby}
          {nameOf}
          clock={clocks.find((it) => it.timer.type === "turn")}
        />
        {#if shown.finished}<Standings standings={view.standings} {nameOf} />{/if}
      </div>
      <div class={["dock", { myTurn, finished: shown.finished }]}>
        <div class="story"><Story history={shown.history} {nameOf} /></div>
        <div class="controls">
          {#if myTurn && me}
            {#key turnKey}<ActionBar {view} {me} legal={offers} {act} />{/key}
          {:else if comeback}
            <button class="button primary" onclick={() => act(comeback)}>
              {comeback.type === "rebuy" ? `Rebuy for ${chips(options.stack)}` : "I’m back"}
            </button>
          {/if}
          <p class={["status truncate", { "visually-hidden": myTurn || comeback }]} role="status">{status}</p>
        </div>
      </div>
    </div>
  </div>
{/if}

<style>
  .holdem {
    height: 100%;
    overflow: hidden;
    background: radial-gradient(var(--glow), #0000 70%);
    container-type: size;
  }
  .layout {
    display: grid;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
    height: 100%;
  }
  .stage {
    position: relative;
  }
  .dock {
    display: grid;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
    box-sizing: content-box;
    height: 8.5rem;
    padding: var(--space-2);
    border-top: 1px solid var(--border);
    background: var(--surface);
  }
  .finished {
    display: none;
  }
  .story {
    min-height: 0;
    padding: 0 var(--space-2) var(--space-1);
  }
  .controls {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: end;
  }
  .status {
    border-radius: var(--radius-md);
    padding: 0 var(--space-3);
    background: var(--surface-sunken);
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 600;
    line-height: 2.25rem;
    text-align: center;
  }

  @container (width >= 44rem) and (height >= 28rem) {
    .dock {
      grid-template: minmax(0, 1fr) / minmax(0, 28rem) 26rem;
      justify-content: center;
      column-gap: var(--space-6);
      padding: var(--space-3);
    }
    .status {
      line-height: 3.25rem;
    }
  }

  /* A phone on its side. */
  @container (width >= 34rem) and (height < 28rem) {
    .layout {
      grid-template: minmax(0, 1fr) / minmax(0, 1fr) auto;
    }
    .dock {
      width: 18rem;
      height: auto;
      border-top: 0;
    }
  }

  /* An upright phone has room for the story or the controls. */
  @container (width < 44rem) and (height >= 28rem) {
    .myTurn .story {
      padding: 0;
      overflow: hidden;
    }
  }
</style>
