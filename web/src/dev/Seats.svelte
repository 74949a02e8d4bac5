<script lang="ts">
  import type { RoomLobby } from "@parlor/client";
  import { onDestroy, untrack } from "svelte";
  import { retryRead } from "../app/retry";
  import { explanation } from "../app/explain.svelte";
  import { LiveRoom } from "../room/live-room.svelte";
  import Stage from "../room/Stage.svelte";
  import Loading from "../widgets/Loading.svelte";
  import BotChoice from "./BotChoice.svelte";
  import { apiFor, type DevRoom } from "./dev-room";
  import Secrets from "./Secrets.svelte";
  import Tools from "./Tools.svelte";

  interface Props {
    devRoom: DevRoom;
    bots: (string | undefined)[];
    onmove: (room: string, isBack: boolean) => void;
  }

  let { devRoom, bots = $bindable(), onmove }: Props = $props();
  const { room: id, tokens } = untrack(() => devRoom);
  const lifetime = new AbortController();
  onDestroy(() => lifetime.abort());

  async function follow(token: string) {
    const first = await retryRead(() => apiFor(token).room(id), lifetime.signal);
    lifetime.signal.throwIfAborted();
    return new LiveRoom(id, token, first, lifetime.signal);
  }

  function standing(room: LiveRoom, { status, winners, you }: RoomLobby): string {
    if (room.failure) return "Stopped";
    if (room.liveness !== "live") return "Connecting…";
    if (status === "finished") return winners.some((winner) => winner === you) ? "Won" : "Game over";
    return room.legal.some(({ optional }) => !optional) ? "To move" : "";
  }
</script>

{#await Promise.all(tokens.map(follow))}
  <Loading />
{:then rooms}
  <main>
    <div class="tools">
      {#if rooms[0]}<Tools room={rooms[0]} {rooms} api={apiFor(tokens[0])} {onmove} />{/if}
    </div>
    <div class="seats">
      {#each rooms as room, seat (seat)}
        {const name = $derived(room.nameOf(room.lobby.you ?? -1))}
        {const note = $derived(standing(room, room.lobby))}
        <section aria-label={name}>
          <header class="row">
            <h2>{name}</h2>
            <span class="muted grow truncate">seat {room.state.seat ?? "none"}, player {room.lobby.you}</span>
            {#if note}<span class="tag">{note}</span>{/if}
            <BotChoice {room} api={apiFor(tokens[seat])} bind:bot={bots[seat]} />
          </header>
          <Stage {room} />
        </section>
      {/each}
    </div>
    {#if rooms[0]}<Secrets room={rooms[0]} api={apiFor(tokens[0])} />{/if}
  </main>
{:catch error}
  <p class="gone" role="alert">The last room cannot be opened, so make a new one. {explanation(error)}</p>
{/await}

<style>
  main {
    overflow-y: auto;
  }
  .seats {
    display: grid;
    grid-auto-rows: minmax(40rem, 1fr);
    grid-template-columns: repeat(auto-fit, minmax(min(21rem, 100%), 1fr));
    gap: var(--space-2);
    padding: var(--space-2);
  }
  section {
    display: flex;
    flex-direction: column;
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius-md);
    /* This keeps a table's `position: fixed` elements inside its own pane. */
    contain: strict;
  }
  header {
    min-height: 2.25rem;
    padding-inline: var(--space-3);
    background: var(--surface);
    font-size: var(--text-sm);
  }
  h2 {
    flex: none;
    font-size: var(--text-md);
  }
  .gone {
    place-self: center;
    padding: var(--space-4);
  }
  @media (min-width: 64rem) {
    main {
      display: grid;
      grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) 24rem;
    }
    main > :global(aside) {
      grid-area: 1 / 2 / 3;
    }
    .seats {
      overflow-y: auto;
    }
  }
</style>
