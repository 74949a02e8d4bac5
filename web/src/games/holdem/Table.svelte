<script lang="ts">
  import { onDestroy, untrack } from "svelte";
  import { m } from "#messages";
  import { toasts } from "../../app/toasts.svelte";
  import type { TableProps } from "../game";
  import ActionBar from "./ActionBar.svelte";
  import Banner from "./Banner.svelte";
  import type { Chances } from "./chances";
  import { allowSound, chime, resumeSound } from "./chime";
  import Corners from "./Corners.svelte";
  import Deferred from "../../widgets/Deferred.svelte";
  import Felt from "./Felt.svelte";
  import type { Holdem } from "./game";
  import { offerOf } from "./offers";
  import { preferences } from "./preferences.svelte";
  import Prompt from "./Prompt.svelte";
  import { SeatChange } from "./seat-change.svelte";
  import type { Sheet } from "./sheet";
  import Shortcuts from "./Shortcuts.svelte";
  import { FramePlayer, type Scene } from "./staging";
  import { ownSeat, status } from "./status";
  import Story from "./Story.svelte";
  import { tableLine } from "./table-story";
  import { unitsOf } from "./units";

  const table: TableProps<Holdem> = $props();
  const { view, legal, lobby, options, clocks, history, notices, nameOf, act, replay, shared } =
    $derived(table);
  const units = $derived(unitsOf(options));
  let sheet = $state<Sheet>();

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
  const me = $derived(ownSeat(view));
  const question = $derived(offers.length > 0 && me && view.turn === me.seat ? view.question : null);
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
  const allIn = $derived(
    view.all_in_board === null ? null : `${view.table} ${view.hand} ${view.board.length}`,
  );
  $effect(() => {
    if (allIn) untrack(() => void fetchChances(allIn, view.hand));
  });

  async function fetchChances(moment: string, hand: number) {
    // The chances are optional, so a failure to fetch them is ignored.
    const text = await table.report("chances.json", table.seq).catch(() => undefined);
    if (text && (moment === allIn || chances?.hand !== view.hand))
      chances = { ...(JSON.parse(text) as Chances), hand };
  }

  const seatChange = new SeatChange();
  $effect(() => {
    if (table.moveTo) void seatChange.follow(view, table.moveTo);
  });

  // These also get a toast, because the log soon scrolls past them.
  const ANNOUNCED = ["stack_corrected", "last_hands", "rebuys_awaited", "entry_closed"];
  let heard = untrack(() => history.at(-1)?.key ?? 0);
  $effect(() => {
    if (replay) return;
    for (const { event } of history.filter(({ key }) => key > heard)) {
      const player = "player" in event ? event.player : undefined;
      const isMine =
        player === lobby.you && (event.type === "request_dropped" || event.type === "bounty_won");
      const who = player === undefined ? "" : nameOf(player);
      const line = (isMine || ANNOUNCED.includes(event.type)) && tableLine(event, who, units, nameOf);
      if (line) untrack(() => toasts.show(`${line.text}.`));
    }
    heard = history.at(-1)?.key ?? 0;
  });
</script>

<svelte:window onclick={allowSound} ontouchend={allowSound} onkeydown={allowSound} />
<svelte:document onvisibilitychange={() => document.hidden || resumeSound()} />

{#if shown}
  {const overview = $derived(shown.view.table === null && !shown.finished)}
  <div class="holdem">
    <div class="layout">
      <div class="top">
        {#if !shown.finished && !overview}
          {#if shared && view.tournament}
            <Deferred
              load={() => import("./tournament/Scoreboard.svelte")}
              props={{ table, view: shown.view }}
            />
          {:else}
            <Banner {table} staged={shown} unit={units.chips} />
          {/if}
        {/if}
        <div class="stage">
          {#if overview}
            <Deferred load={() => import("./tournament/Overview.svelte")} props={{ table }} />
          {:else}
            <Felt
              scene={shown}
              unit={units.chips}
              chances={replay && !allIn ? undefined : chances}
              {lobby}
              {nameOf}
              clock={clocks.find((it) => it.timer.type === "turn")}
            />
          {/if}
          {#if shown.finished}
            <Deferred load={() => import("./menu/FinalStandings.svelte")} props={{ table }} />
          {/if}
          {#if !replay && !overview}<Corners {table} finished={shown.finished} {seatChange} bind:sheet />{/if}
        </div>
      </div>
      <div
        class={[
          "dock",
          {
            betting: question === "bet",
            hidden: shown.finished || replay || overview || (shared && view.tournament),
          },
        ]}
      >
        <div class="shortcuts">
          {#if !question && !shared}
            <Shortcuts
              {me}
              ahead={view.ahead}
              {options}
              legal={offers}
              {act}
              onbrowse={offerOf(legal, "watch") && (view.tournament?.tables.length ?? 0) > 1
                ? () => (sheet = "tournament")
                : undefined}
            />
          {/if}
        </div>
        <div class="story"><Story history={shown.history} {notices} {units} {nameOf} /></div>
        <div class="controls">
          {#if question === "bet" && me}
            {#key turnKey}<ActionBar
                {view}
                {me}
                unit={units.chips}
                legal={offers}
                {act}
                bind:typed={
                  () => (draft.turnKey === turnKey ? draft.text : undefined),
                  (text) => (draft = { turnKey, text })
                }
              />{/key}
          {:else if question && question !== "bet"}
            {#key turnKey}<Prompt {question} legal={offers} {act} />{/key}
          {/if}
          <p class={["status", { "visually-hidden": question }]} role="status">
            {shown.finished ? "" : status(shown.view, lobby.you, nameOf, units)}
            {#if seatChange.wanted !== undefined}· {m.holdem_you_move_to_seat_seat({
                seat: seatChange.wanted + 1,
              })}{/if}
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
  .dock.hidden {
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
  }

  /* An upright phone has space for the log or the controls, but not both. */
  @container (width < 44rem) and (height >= 28rem) {
    .betting .story {
      padding: 0;
      overflow: hidden;
    }
  }
</style>
