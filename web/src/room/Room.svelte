<script lang="ts">
  import type { Status } from "@parlor/client";
  import { MediaQuery } from "svelte/reactivity";
  import { m } from "#messages";
  import { catalog } from "../app/catalog.svelte";
  import { replayPath, roomPath } from "../app/router.svelte";
  import Deferred from "../widgets/Deferred.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import Icon from "../widgets/Icon.svelte";
  import LanguageChoice from "../widgets/LanguageChoice.svelte";

  import ThemeToggle from "../widgets/ThemeToggle.svelte";

  import Invite from "./Invite.svelte";
  import type { LiveRoom } from "./live-room.svelte";
  import People from "./People.svelte";

  import Stage from "./Stage.svelte";

  import Waiting from "./Waiting.svelte";
  import { keepScreenOn } from "./wake-lock";

  let { room }: { room: LiveRoom } = $props();

  const ICONS = { guide: "help", invite: "share", people: "people", chat: "chat" } as const;
  const TITLES = { guide: m.guide(), invite: m.invite(), people: m.people(), chat: m.chat() };
  type Panel = keyof typeof ICONS;
  const PANELS: Record<Status, Panel[]> = {
    waiting: ["guide", "chat"],
    playing: ["guide", "invite", "people", "chat"],
    finished: ["guide", "people", "chat"],
  };

  const wide = new MediaQuery("min-width: 64rem");
  let chosen = $state<Panel>();

  const { status, game, invite, you } = $derived(room.lobby);
  const hasGuide = $derived(Boolean(catalog.summary(game)?.rules) || room.story.length > 0);
  const panels = $derived(PANELS[status].filter((name) => name !== "guide" || hasGuide));
  const panel = $derived(panels.find((offered) => offered === chosen));
  const hasClaims = $derived(room.lobby.members.some(({ claims }) => claims !== undefined));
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

<svelte:head>
  <title>{yourTurn ? `● ${m.your_turn()}` : catalog.title(room.lobby)} · Parlor</title>
</svelte:head>

{#snippet content()}
  {#if panel === "chat"}
    <Deferred load={() => import("./Chat.svelte")} props={{ room }} />
  {:else if panel === "people"}
    <People {room} />
  {:else if panel === "guide"}
    <Deferred load={() => import("./Guide.svelte")} props={{ room }} />
  {:else}
    <Invite {room} />
  {/if}
{/snippet}

<div class="room full-screen" data-liveness={room.liveness} data-status={status}>
  <header class="top-bar">
    <a class="button quiet icon" href="/">
      <img src="/favicon.svg" alt={m.parlor_home()} width="28" height="28" />
    </a>
    <h1 class="grow">{catalog.title(room.lobby)}</h1>
    {#if !over && hasClaims}<Deferred load={() => import("./Claims.svelte")} props={{ room }} />{/if}
    {#if status === "waiting"}<LanguageChoice /><ThemeToggle />{/if}
    {#if status === "playing"}
      <!-- The replay opens in a new tab, so that the player does not count as away meanwhile. -->
      <a
        class={["button quiet", { icon: !wide.current }]}
        href={replayPath(room.id)}
        target="_blank"
        aria-label={m.replay_so_far_in_new()}
      >
        <Icon name="replay" />
        {#if wide.current}{m.replay()}{/if}
      </a>
    {/if}
    {#each panels as name (name)}
      {const count = $derived(name === "chat" ? unread : 0)}
      <button
        class={["button quiet", { icon: !wide.current }]}
        aria-label={count ? m.panel_count_unread({ panel: TITLES[name], count }) : TITLES[name]}
        aria-expanded={panel === name}
        onclick={() => (chosen = panel === name ? undefined : name)}
      >
        <Icon name={ICONS[name]} />
        {#if wide.current}{TITLES[name]}{/if}
        {#if count}<span class="badge">{count > 9 ? "9+" : count}</span>{/if}
      </button>
    {/each}
  </header>

  <main>
    <div role="status">
      {#if room.liveness !== "live"}<p class="reconnecting">
          {room.liveness === "connecting" ? m.connecting() : m.reconnecting()}
        </p>{/if}
    </div>
    {#if status === "waiting"}
      <Waiting {room} />
    {:else}
      <Stage {room} />
      {#if status === "finished"}
        {#if !room.resultHeld}<Deferred load={() => import("./Result.svelte")} props={{ room }} />{/if}
      {:else if room.state.seat === null}
        <div class="watching row">
          <Deferred load={() => import("./TakeSeat.svelte")} props={{ room }} />
        </div>
      {/if}
    {/if}
  </main>

  {#if panel && wide.current}
    <aside aria-label={TITLES[panel]}>
      <h2>{TITLES[panel]}</h2>
      {@render content()}
    </aside>
  {:else if panel}
    <Dialog title={TITLES[panel]} onclose={closePanel}>
      {#if yourTurn}<button class="button small primary" onclick={closePanel}>
          {m.your_turn_back_to_table()}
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
