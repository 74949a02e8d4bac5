<script lang="ts">
  import { onDestroy, untrack } from "svelte";
  import { toasts } from "../../app/toasts.svelte";
  import type { TableProps } from "../game";
  import ActionBar from "./ActionBar.svelte";
  import Banner from "./Banner.svelte";
  import type { Chances } from "./chances";
  import { allowSound, chime, resumeSound } from "./chime";
  import DealCheck from "./deals/DealCheck.svelte";
  import Felt from "./Felt.svelte";
  import type { Holdem } from "./game";
  import Ledger from "./menu/Ledger.svelte";
  import Menu from "./menu/Menu.svelte";
  import { preferences } from "./preferences.svelte";
  import Prompt from "./Prompt.svelte";
  import Shortcuts from "./Shortcuts.svelte";
  import { FramePlayer, type Scene } from "./staging";
  import { status } from "./status";
  import { tableLine } from "./story";
  import Story from "./Story.svelte";

  const table: TableProps<Holdem> = $props();
  const { view, legal, seat, lobby, options, clocks, history, notices, nameOf, act, replay } =
    $derived(table);

  let shown = $state.raw<Scene>();
  const framePlayer = new FramePlayer((scene) => (shown = scene));
  $effect.pre(() => {
    const scene = { view, history, finished: lobby.status === "finished" };
    untrack(() => framePlayer.push(scene, replay ? 0 : options.pause_seconds * 1000));
  });
  $effect(() => table.holdResult(!shown?.finished));
  onDestroy(() => {
    framePlayer.stop();
    table.holdResult(false);
  });

  // No action is offered until the animation has caught up with the state that the action would apply to.
  const offers = $derived(shown?.view === view ? legal : []);
  const me = $derived(seat === null ? null : view.seats[seat]);
  const question = $derived(offers.length > 0 && view.turn === seat ? view.question : null);
  const turnKey = $derived(
    history.findLast(({ event }) => event.type === "to_act" || event.type === "asked")?.key,
  );

  // The action bar is removed while the connection is down, so the amount is kept here.
  let draft = $state.raw<{ turnKey?: number; text?: string }>({});

  const myTurnKey = $derived(question && turnKey);
  $effect(() => {
    if (myTurnKey && untrack(() => preferences.sound)) void chime();
  });

  // The chances are fetched once while the players choose how to run it, and again when the cards are out.
  let chances = $state.raw<Chances>();
  const allIn = $derived(view.all_in_board === null ? null : `${view.hand} ${view.board.length}`);
  $effect(() => {
    if (allIn) untrack(() => void fetchChances(allIn, view.hand));
  });

  async function fetchChances(moment: string, hand: number) {
    // The chances are optional, so a failure to fetch them is ignored.
    const text = await table.report("chances.json", table.seq).catch(() => undefined);
    if (text && (moment === allIn || chances?.hand !== view.hand))
      chances = { ...(JSON.parse(text) as Chances), hand };
  }

  // A declined request and a corrected stack also get a toast, because the log soon scrolls past them.
  let heard = untrack(() => history.at(-1)?.key ?? 0);
  $effect(() => {
    if (replay) return;
    for (const { event } of history.filter(({ key }) => key > heard)) {
      const refusedMe = event.type === "request_dropped" && event.player === lobby.you;
      const line = (refusedMe || event.type === "stack_corrected") && tableLine(event, nameOf(event.player));
      if (line) untrack(() => toasts.show(`${line.text}.`));
    }
    heard = history.at(-1)?.key ?? 0;
  });
</script>

<svelte:window onclick={allowSound} ontouchend={allowSound} onkeydown={allowSound} />
<svelte:document onvisibilitychange={() => document.hidden || resumeSound()} />

{#if shown}
  <div class="holdem">
    <div class="layout">
      <div class="top">
        {#if !shown.finished}<Banner {table} staged={shown.view} />{/if}
        <div class="stage">
          <Felt
            scene={shown}
            viewer={seat}
            chances={replay && !allIn ? undefined : chances}
            {lobby}
            {nameOf}
            clock={clocks.find((it) => it.timer.type === "turn")}
          />
          {#if shown.finished}
            <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
            <section class="panel stack" aria-labelledby="standings" tabindex="0">
              <h2 id="standings">Final standings</h2>
              <Ledger {table} />
            </section>
          {:else if !replay}
            <div class="corner right"><Menu {table} /></div>
          {/if}
          {#if !replay}<div class="corner left"><DealCheck {...table} /></div>{/if}
        </div>
      </div>
      <div class={["dock", { betting: question === "bet", finished: shown.finished || replay }]}>
        <div class="shortcuts">
          {#if me && !question}<Shortcuts
              {me}
              ahead={view.ahead}
              rebuy={options.stack}
              legal={offers}
              {act}
            />{/if}
        </div>
        <div class="story"><Story history={shown.history} {notices} {nameOf} /></div>
        <div class="controls">
          {#if question === "bet" && me}
            {#key turnKey}<ActionBar
                {view}
                {me}
                legal={offers}
                {act}
                bind:typed={
                  () => (draft.turnKey === turnKey ? draft.text : undefined),
                  (text) => (draft = { turnKey, text })
                }
              />{/key}
          {:else if question && question !== "bet"}
            {#key turnKey}<Prompt {question} {act} />{/key}
          {/if}
          <p class={["status", { "visually-hidden": question }]} role="status">
            {shown.finished ? "" : status(shown.view, seat, nameOf)}
          </p>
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
  .top {
    display: flex;
    flex-direction: column;
  }
  .stage {
    position: relative;
    flex: 1;
  }
  .corner {
    position: absolute;
    bottom: 2px;
    display: flex;
  }
  /* The layout keeps this much of each bottom corner free: see `cornerSize`. */
  .corner > :global(button.button) {
    width: 40px;
    min-height: 36px;
  }
  .left {
    left: 2px;
  }
  .right {
    right: 2px;
  }
  section {
    position: absolute;
    inset: var(--space-2) 0 var(--tap);
    gap: var(--space-3);
    width: min(26rem, 92%);
    height: fit-content;
    max-height: calc(100% - var(--space-2) - var(--tap));
    margin: auto;
    overflow: auto;
    box-shadow: var(--shadow-lg);
  }
  .shortcuts {
    grid-area: shortcuts;
  }
  .dock {
    display: grid;
    grid-template: "shortcuts" auto "story" minmax(0, 1fr) "controls" auto / minmax(0, 1fr);
    box-sizing: content-box;
    height: 8.5rem;
    padding: var(--space-2);
    border-top: 1px solid var(--border);
    background: var(--surface);
  }
  .dock.finished {
    display: none;
  }
  .story {
    grid-area: story;
    min-height: 0;
    padding: 0 var(--space-2) var(--space-1);
  }
  .controls {
    grid-area: controls;
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: end;
  }
  .status {
    display: grid;
    align-items: center;
    min-height: 2.25rem;
    padding: 0 var(--space-2);
    border-radius: var(--radius-md);
    background: var(--surface-sunken);
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 600;
    line-height: 1.2;
    text-align: center;
  }

  @container (width >= 44rem) and (height >= 28rem) {
    .dock {
      grid-template: "story shortcuts" auto "story controls" minmax(0, 1fr) / minmax(0, 28rem) 26rem;
      justify-content: center;
      column-gap: var(--space-6);
      padding: var(--space-3);
    }
    .status {
      min-height: 3.25rem;
    }
  }

  /* This layout is for a phone held sideways. */
  @container (width >= 34rem) and (height < 28rem) {
    .layout {
      grid-template: minmax(0, 1fr) / minmax(0, 1fr) auto;
    }
    .dock {
      width: clamp(12rem, 100cqw - 27rem, 18rem);
      height: auto;
      border-top: 0;
    }
    section {
      inset-block: var(--space-1);
      gap: var(--space-1);
      max-height: calc(100% - var(--space-2));
      padding-block: var(--space-2);
    }
    h2 {
      font-size: var(--text-md);
    }
  }

  /* An upright phone has space for the log or the controls, but not both. */
  @container (width < 44rem) and (height >= 28rem) {
    .betting .story {
      padding: 0;
      overflow: hidden;
    }
  }
</style>
