<script lang="ts">
  import { ParlorError, type RoomLobby } from "@parlor/client";
  import NameField from "../account/NameField.svelte";
  import { catalog } from "../app/catalog.svelte";
  import { router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import GameIcon from "../widgets/GameIcon.svelte";
  import Page from "../widgets/Page.svelte";
  import Problem from "../widgets/Problem.svelte";
  import { nameIn } from "./live-room.svelte";
  import Terms from "./Terms.svelte";

  /** `onchange` says that `lobby` is out of date: the user is in, or the last seat has gone. */
  let { id, lobby, onchange }: { id: string; lobby: RoomLobby; onchange: () => void } = $props();
  let name = $state("");
  const task = new Task();
  const names = $derived(lobby.members.filter(({ seat }) => seat !== null).map(({ name }) => name));
  const over = $derived(lobby.status === "finished");

  async function enter(way: string) {
    await session.identify(name, router.invite ? { id, invite: router.invite } : undefined);
    try {
      await session.api[way === "join" ? "join" : "watch"](id, router.invite);
      onchange();
    } catch (error) {
      if (error instanceof ParlorError && error.status === 409) onchange();
      throw error;
    }
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    void task.run(() => enter(event.submitter?.getAttribute("value") ?? "join"));
  }
</script>

<Page title="Join {catalog.title(lobby)}" narrow>
  <form class="panel stack" {onsubmit}>
    <div class="about">
      <GameIcon game={lobby.game} size="5rem" />
      <p class="muted">{nameIn(lobby, lobby.host)} invites you to</p>
      <h1>{catalog.title(lobby)}</h1>
      <Terms {lobby} />
      {#if names.length > 0}<p class="muted">At the table: {new Intl.ListFormat("en").format(names)}</p>{/if}
      {#if over}
        <strong>This game is over.</strong>
      {:else if !lobby.joinable}
        <strong>
          {names.length >= lobby.seats ? "Every seat is taken." : "The game has started."} You can still watch.
        </strong>
      {/if}
    </div>
    <NameField bind:name />
    <Problem {task} />
    <div class="ways">
      {#if lobby.joinable}
        <button class="button primary" value="join" disabled={task.busy}>Take a seat</button>
        <button class="button quiet" value="watch" disabled={task.busy}>Watch instead</button>
      {:else}
        <button class="button primary" value="watch" disabled={task.busy}>
          {over ? "See the result" : "Watch"}
        </button>
      {/if}
    </div>
  </form>
</Page>

<style>
  form {
    margin-top: 2.5rem;
    box-shadow: var(--shadow-lg);
  }
  .about,
  .ways {
    display: grid;
    gap: var(--space-2);
  }
  .about {
    justify-items: center;
    margin-top: -3.5rem;
    overflow-wrap: anywhere;
    text-align: center;
  }
</style>
