<script lang="ts">
  import { ParlorError } from "@parlor/client";
  import { catalog } from "../app/catalog.svelte";
  import { replayPath, roomPath, router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import Icon from "../widgets/Icon.svelte";
  import type { LiveRoom } from "./live-room.svelte";

  let { room }: { room: LiveRoom } = $props();
  const task = new Task({ toast: true });
  const { winners, you, ending, next } = $derived(room.lobby);

  const headline = $derived.by(() => {
    if (ending === "played_out" && catalog.summary(room.lobby.game)?.daily) return "The day is over";
    if (winners.length === 0) return ending === "played_out" ? "Nobody wins" : "Game over";
    if (winners.length === 1 && winners[0] === you) return "You win!";
    return `${new Intl.ListFormat("en").format(winners.map(room.nameOf))} ${winners.length === 1 ? "wins" : "win"}`;
  });
  const detail = $derived.by(() => {
    if (next) return "The next room is open.";
    return { played_out: "Good game.", by_host: "The host ended the game.", abandoned: "Everyone left." }[
      ending ?? "played_out"
    ];
  });

  async function playAgain() {
    const invitation = await session.api.playAgain(room.id);
    // A spectator, and anyone who finds it full, chooses at its invitation.
    if (room.state.seat !== null) {
      await session.api.join(invitation.id, invitation.invite).catch((error: unknown) => {
        if (!(error instanceof ParlorError && error.status === 409)) throw error;
      });
    }
    router.go(roomPath(invitation));
  }
</script>

<section aria-label="Result">
  <div class="row" role="alert">
    {#if winners.length > 0}<span class="trophy"><Icon name="trophy" /></span>{/if}
    <div>
      <h2>{headline}</h2>
      <p class="muted">{detail}</p>
    </div>
  </div>
  <div class="row next">
    <a class="button" href="/">Home</a>
    {#if room.state.view !== null}<a class="button" href={replayPath(room.id)}>Replay</a>{/if}
    <button class="button primary grow" disabled={task.busy} onclick={() => task.run(playAgain)}>
      Play again
    </button>
  </div>
</section>

<style>
  /* The delay lets the table show the last move first. */
  section {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: var(--space-3) var(--space-6);
    padding: var(--space-3);
    border-top: 3px solid var(--gold);
    background: var(--surface);
    animation: appear var(--slow) 700ms backwards;
  }
  .trophy {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--tap);
    height: var(--tap);
    margin-right: var(--space-1);
    border-radius: 50%;
    background: var(--gold);
    color: var(--on-gold);
  }
  .next {
    flex: 0 1 22rem;
  }
</style>
