<script lang="ts">
  import type { Api } from "@parlor/client";
  import { m } from "#messages";
  import { catalog } from "../app/catalog.svelte";
  import { roomPath, router, screenPath } from "../app/router.svelte";
  import type { LiveRoom } from "../room/live-room.svelte";
  import Outcome from "../room/Outcome.svelte";
  import Stage from "../room/Stage.svelte";
  import Terms from "../room/Terms.svelte";
  import { keepScreenOn } from "../room/wake-lock";
  import GameIcon from "../widgets/GameIcon.svelte";
  import QrCode from "../widgets/QrCode.svelte";

  const LINES_SHOWN = 6;

  let { room, api }: { room: LiveRoom; api: Api } = $props();
  const { game, status, invite, code, next, joinable, locked, least_players } = $derived(room.lobby);
  const link = $derived(catalog.origin + roomPath({ id: room.id, invite }));
  const missing = $derived(least_players - room.seated.length);

  $effect(() => {
    const shown = new AbortController();
    keepScreenOn(shown.signal);
    document.documentElement.classList.add("large");
    return () => {
      shown.abort();
      document.documentElement.classList.remove("large");
    };
  });

  $effect(() => {
    if (!next) return;
    history.replaceState(null, "", screenPath(next));
    router.sync();
  });
</script>

<svelte:head><title>{catalog.title(room.lobby)} · Parlor</title></svelte:head>

<div class="screen full-screen" data-liveness={room.liveness} data-status={status}>
  <main>
    {#if status === "waiting"}
      <div class="waiting">
        <GameIcon {game} size="7rem" />
        <h1>{catalog.title(room.lobby)}</h1>
        <Terms lobby={room.lobby} />
        <ul aria-label={m.players()}>
          {#each room.seated as { player, name } (player)}<li class="truncate">{name}</li>{/each}
        </ul>
        <p>
          {#if missing > 0}{m.waiting_for_count_more_players({ count: missing })}
          {:else}{m.host_starts_game_from_their()}{/if}
        </p>
      </div>
    {:else}
      <Stage {room} shared />
    {/if}
  </main>
  <aside>
    {#if room.liveness === "reconnecting"}<p class="warning" role="status">{m.reconnecting()}</p>{/if}
    {#if status === "finished"}
      {#if !room.resultHeld}<Outcome {room} />{/if}
    {:else if locked}
      <h2>{m.the_room_is_locked()}</h2>
    {:else}
      <h2>{joinable ? m.scan_to_join() : m.scan_to_watch()}</h2>
      <QrCode {link} {api} alt={m.qr_code_of_invitation_link()} />
      <p class="muted">
        {m.or_enter_this_code_at_address({ address: catalog.origin.replace(/^\w+:\/\//, "") })}
      </p>
      <p class="code">{code}</p>
    {/if}
    <ol aria-label={m.latest()}>
      {#each room.story.slice(-LINES_SHOWN).toReversed() as { key, text } (key)}<li>{text}</li>{/each}
    </ol>
  </aside>
</div>

<style>
  /* Everything is measured in rem, so this makes it readable from across a room. */
  :global(html.large) {
    font-size: max(12px, min(2.6vh, 1.5vw));
  }
  .screen {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) 15rem;
  }
  .screen:is([data-status="waiting"], [data-status="finished"]) {
    grid-template-columns: minmax(0, 1fr) 22rem;
  }
  main {
    display: flex;
    flex-direction: column;
  }
  .waiting {
    display: grid;
    flex: 1;
    align-content: center;
    justify-items: center;
    gap: var(--space-4);
    padding: var(--space-4);
    background: radial-gradient(44rem 30rem at 50% 0, var(--glow), transparent) no-repeat;
    font-size: var(--text-lg);
    text-align: center;
  }
  h1 {
    font-size: 3.5rem;
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: var(--space-2);
  }
  ul li {
    max-width: 14rem;
    padding: var(--space-1) var(--space-4);
    border: 1px solid var(--border);
    border-radius: var(--radius-full);
    background: var(--surface);
    font-weight: 700;
  }
  aside {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: safe center;
    gap: var(--space-2);
    padding: var(--space-4);
    overflow: hidden;
    border-left: 1px solid var(--border);
    background: var(--surface);
    overflow-wrap: anywhere;
  }
  aside > :is(h2, p) {
    text-align: center;
  }
  .code {
    color: var(--accent);
    font: 700 1.6rem / 1.2 var(--font-mono);
  }
  ol li {
    padding-block: var(--space-1);
    border-top: 1px solid var(--border);
    font-size: var(--text-sm);
  }
  ol li:not(:first-child) {
    color: var(--text-muted);
  }
  @media (orientation: portrait) {
    .screen.full-screen[data-status] {
      grid-template: minmax(0, 3fr) minmax(0, 2fr) / minmax(0, 1fr);
    }
    aside {
      grid-template-columns: minmax(0, 11rem);
      justify-content: center;
    }
    h1 {
      font-size: 2rem;
    }
  }
</style>
