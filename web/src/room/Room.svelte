<script lang="ts">
  import type { Status } from "@parlor/client";
  import { MediaQuery } from "svelte/reactivity";
  import { catalog } from "../app/catalog.svelte";
  import { replayPath, roomPath } from "../app/router.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import Icon from "../widgets/Icon.svelte";
  import Lazy from "../widgets/Lazy.svelte";
  import ThemeToggle from "../widgets/ThemeToggle.svelte";
  import Chat from "./Chat.svelte";
  import Claims from "./Claims.svelte";
  import Invite from "./Invite.svelte";
  import type { LiveRoom } from "./live-room.svelte";
  import People from "./People.svelte";
  import Result from "./Result.svelte";
  import Stage from "./Stage.svelte";
  import TakeSeat from "./TakeSeat.svelte";
  import Waiting from "./Waiting.svelte";
  import { keepScreenOn } from "./wake-lock";

  let { room }: { room: LiveRoom } = $props();

  const ICONS = { Guide: "help", Invite: "share", People: "people", Chat: "chat" } as const;
  type Panel = keyof typeof ICONS;
  const PANELS: Record<Status, Panel[]> = {
    waiting: ["Guide", "Chat"],
    playing: ["Guide", "Invite", "People", "Chat"],
    finished: ["Guide", "People", "Chat"],
  };

  const wide = new MediaQuery("min-width: 64rem");
  let chosen = $state<Panel>();

  const { status, game, invite, you } = $derived(room.lobby);
  const hasGuide = $derived(Boolean(catalog.summary(game)?.rules) || room.story.length > 0);
  const panels = $derived(PANELS[status].filter((name) => name !== "Guide" || hasGuide));
  const panel = $derived(panels.find((offered) => offered === chosen));
  const unread = $derived(room.chat.unread(you));
  // A daily puzzle has no turns: there is always something to do, and nobody is kept waiting.
  const yourTurn = $derived(!catalog.summary(game)?.daily && room.legal.some(({ optional }) => !optional));
  const closePanel = () => (chosen = undefined);

  // People copy the address bar, so it holds the whole invitation.
  $effect(() => history.replaceState(null, "", roomPath({ id: room.id, invite })));

  const over = $derived(status === "finished");
  $effect(() => {
    const game = new AbortController();
    if (!over) keepScreenOn(game.signal);
    return () => game.abort();
  });
</script>

<svelte:head><title>{yourTurn ? "● Your turn" : catalog.title(room.lobby)} · Parlor</title></svelte:head>

{#snippet content()}
  {#if panel === "Chat"}
    <Chat {room} />
  {:else if panel === "People"}
    <People {room} />
  {:else if panel === "Guide"}
    <Lazy loading={import("./Guide.svelte")} props={{ room }} />
  {:else}
    <Invite {room} />
  {/if}
{/snippet}

<div class="room full-screen" data-liveness={room.liveness} data-status={status}>
  <header class="top-bar">
    <a class="button quiet icon" href="/">
      <img src="/favicon.svg" alt="Parlor home" width="28" height="28" />
    </a>
    <h1 class="grow truncate">{catalog.title(room.lobby)}</h1>
    {#if !over}<Claims {room} />{/if}
    {#if status === "waiting"}<ThemeToggle />{/if}
    {#if status === "playing"}
      <!-- The replay opens in a new tab, so that the player does not count as away meanwhile. -->
      <a
        class={["button quiet", { icon: !wide.current }]}
        href={replayPath(room.id)}
        target="_blank"
        aria-label="Replay so far, in a new tab"
      >
        <Icon name="replay" />
        {#if wide.current}Replay{/if}
      </a>
    {/if}
    {#each panels as name (name)}
      {const count = $derived(name === "Chat" ? unread : 0)}
      <button
        class={["button quiet", { icon: !wide.current }]}
        aria-label={count ? `${name}, ${count} unread` : name}
        aria-expanded={panel === name}
        onclick={() => (chosen = panel === name ? undefined : name)}
      >
        <Icon name={ICONS[name]} />
        {#if wide.current}{name}{/if}
        {#if count}<span class="badge">{count > 9 ? "9+" : count}</span>{/if}
      </button>
    {/each}
  </header>

  <main>
    <div role="status">
      {#if room.liveness !== "live"}<p class="reconnecting">
          {room.liveness === "connecting" ? "Connecting…" : "Reconnecting…"}
        </p>{/if}
    </div>
    {#if status === "waiting"}
      <Waiting {room} />
    {:else}
      <Stage {room} />
      {#if status === "finished"}
        {#if !room.resultHeld}<Result {room} />{/if}
      {:else if room.state.seat === null}
        <div class="watching row">
          <TakeSeat {room} />
        </div>
      {/if}
    {/if}
  </main>

  {#if panel && wide.current}
    <aside aria-label={panel}>
      <h2>{panel}</h2>
      {@render content()}
    </aside>
  {:else if panel}
    <Dialog title={panel} onclose={closePanel}>
      {#if yourTurn}<button class="button small primary" onclick={closePanel}>
          Your turn: back to the table
        </button>{/if}
      {@render content()}
    </Dialog>
  {/if}
</div>

<style>
  .room {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) auto;
  }
  header {
    grid-column: 1 / -1;
  }
  header button {
    position: relative;
  }
  header button[aria-expanded="true"] {
    background: var(--accent-soft);
  }
  .badge {
    position: absolute;
    top: 2px;
    right: 0;
    min-width: 1.15rem;
    border-radius: var(--radius-full);
    background: var(--accent);
    color: var(--on-accent);
    font-size: var(--text-xs);
    line-height: 1.15rem;
  }
  main {
    position: relative;
    display: flex;
    flex-direction: column;
  }
  /* The delay hides the check that follows every switch of tabs. */
  .reconnecting {
    position: absolute;
    inset: 0 0 auto;
    z-index: 50;
    padding: var(--space-1);
    background: var(--gold);
    color: var(--on-gold);
    font-weight: 600;
    text-align: center;
    animation: appear var(--quick) var(--slow) backwards;
  }
  .watching {
    justify-content: center;
    gap: var(--space-4);
    padding: var(--space-2);
    border-top: 1px solid var(--border);
    background: var(--surface);
  }
  aside {
    --chat-height: auto;
    display: flex;
    flex-direction: column;
    gap: var(--space-4);
    width: 22rem;
    padding: var(--space-4);
    overflow-y: auto;
    border-left: 1px solid var(--border);
    background: var(--surface);
  }
</style>
