<script lang="ts">
  import type { GameSummary } from "@parlor/client";
  import { m } from "#messages";
  import NameField from "../account/NameField.svelte";
  import { catalog } from "../app/catalog.svelte";
  import { roomPath, router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import Leaderboard from "../daily/Leaderboard.svelte";
  import GameIcon from "../widgets/GameIcon.svelte";
  import Problem from "../widgets/Problem.svelte";
  import { playWithAnyone } from "./match";

  let { game, onprivate }: { game: GameSummary; onprivate: () => void } = $props();
  // Each refresh of the catalog makes `game` a new object. Reading the id through it would restart an open replay.
  const gameId = $derived(game.id);
  let name = $state("");
  let ranking = $state(false);
  let form: HTMLFormElement;
  const task = new Task();
  const card = $derived(catalog.card(game.id));

  async function practise() {
    await session.identify(name);
    // The new board takes the place of the last one, which moves to "My games".
    for (const earlier of await session.api.myRooms()) {
      if (earlier.game === game.id && !earlier.forked && catalog.isPractice(earlier))
        await session.api.leave(earlier.id);
    }
    const room = await session.api.createRoom({ game: game.id, options: card.practice });
    await session.api.start(room.id);
    router.go(roomPath(room));
  }
</script>

<form
  bind:this={form}
  class="panel"
  aria-label={game.name}
  onsubmit={task.submit(() => playWithAnyone(game.id, name))}
>
  <div class="about row">
    <GameIcon game={game.id} size="clamp(4.25rem, 12vw, 6.5rem)" />
    <div class="grow">
      <h2>{game.name}</h2>
      <p class="muted">{card.tagline}</p>
    </div>
  </div>
  <div class="ways">
    <NameField bind:name label={m.play_as()} />
    <button class="button primary" disabled={task.busy}>{m.play_todays_puzzle()}</button>
    <Problem {task} />
    <div class="others">
      <button type="button" class="button small quiet" onclick={onprivate}>{m.private_team()}</button>
      {#if card.practice}
        <button
          type="button"
          class="button small quiet"
          onclick={() => form.reportValidity() && task.run(practise, form)}
        >
          {m.practice()}
        </button>
      {/if}
      <button type="button" class="button small quiet" onclick={() => (ranking = true)}>
        {m.leaderboard()}
      </button>
    </div>
  </div>
</form>

{#if ranking}<Leaderboard game={gameId} onclose={() => (ranking = false)} />{/if}

<style>
  form {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    gap: var(--space-3) var(--space-5);
    padding: var(--space-3);
    border: 2px solid var(--gold);
  }
  .about {
    gap: var(--space-3);
  }
  .ways {
    display: grid;
    align-content: center;
    gap: var(--space-2);
  }
  .others {
    display: flex;
    flex-wrap: wrap;
  }
  .others button {
    flex: auto;
    padding-inline: var(--space-1);
    color: var(--accent);
  }
</style>
