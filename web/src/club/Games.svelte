<script lang="ts">
  import type { GameSummary, SavedSettings } from "@parlor/client";
  import { m } from "#messages";
  import { catalog } from "../app/catalog.svelte";
  import { roomPath, router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import NewRoom from "../home/NewRoom.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import GameIcon from "../widgets/GameIcon.svelte";
  import Problem from "../widgets/Problem.svelte";
  import type { OpenClub } from "./open-club.svelte";

  /** The club's unfinished games, and the ways to start one. */
  let { club }: { club: OpenClub } = $props();
  let choosing = $state(false);
  let chosen = $state.raw<GameSummary>();
  const task = new Task();
  const { rooms, settings } = $derived(club.view);

  async function start({ game, options }: SavedSettings) {
    router.go(roomPath(await session.api.createRoom({ game, options, club: club.id })));
  }
</script>

<section class="panel" aria-label={m.club_games()}>
  <ul>
    {#each rooms as room (room.id)}
      <li class="row running">
        <GameIcon game={room.game} size="2.75rem" />
        <div class="grow">
          <p class="truncate"><strong>{catalog.name(room.game)}</strong></p>
          <p class="muted">
            {room.status === "playing" ? m.club_playing_now() : m.club_about_to_start()} · {room.players}/{room.seats}
            · {room.host}
          </p>
        </div>
        <a class="button primary" href={roomPath(room)}>{room.joinable ? m.club_join() : m.club_open()}</a>
      </li>
    {/each}
    {#each settings as saved (`${saved.game} ${saved.name}`)}
      <li class="row">
        <GameIcon game={saved.game} size="2.75rem" />
        <div class="grow">
          <p class="truncate"><strong>{saved.name}</strong></p>
          <p class="muted truncate">{catalog.title(saved)}</p>
        </div>
        <button
          class={["button", { primary: rooms.length === 0 }]}
          aria-label={m.club_start_name({ name: saved.name ?? "" })}
          disabled={task.busy}
          onclick={() => task.run(() => start(saved))}
        >
          {m.club_start()}
        </button>
      </li>
    {/each}
  </ul>
  <Problem {task} />
  {#if rooms.length + settings.length === 0}
    <div class="row">
      <p class="muted grow">{m.club_no_game_is_on()}</p>
      <button class="button primary" onclick={() => (choosing = true)}>{m.club_start_a_game()}</button>
    </div>
  {:else}
    <button class="button small quiet" onclick={() => (choosing = true)}>
      {m.club_start_another_game()}
    </button>
  {/if}
</section>

{#if chosen}
  <NewRoom game={chosen} club={club.view} onclubchange={club.refresh} onclose={() => (chosen = undefined)} />
{:else if choosing}
  <Dialog title={m.club_which_game()} onclose={() => (choosing = false)}>
    <ul>
      {#each catalog.playable ?? [] as game (game.id)}
        <li>
          <button class="button game" onclick={() => ([chosen, choosing] = [game, false])}>
            <GameIcon game={game.id} size="2.5rem" />{game.name}
          </button>
        </li>
      {/each}
    </ul>
  </Dialog>
{/if}

<style>
  section,
  ul {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }
  section {
    padding: var(--space-3);
  }
  ul:not(:has(li)) {
    display: none;
  }
  li {
    gap: var(--space-3);
  }
  .running {
    margin-inline: calc(-1 * var(--space-2));
    padding: var(--space-2);
    border-radius: var(--radius-md);
    background: var(--accent-soft);
    overflow-wrap: anywhere;
  }
  .game {
    justify-content: start;
    gap: var(--space-3);
    width: 100%;
    padding: var(--space-2);
  }
</style>
