<script lang="ts">
  import { ParlorError, type RoomLobby } from "@parlor/client";
  import { m } from "#messages";
  import { catalog } from "../app/catalog.svelte";
  import { replayPath, roomPath, router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { guardNewControls } from "../app/tap-guard";
  import { Task } from "../app/task.svelte";
  import { toasts } from "../app/toasts.svelte";
  import type { LiveRoom } from "./live-room.svelte";
  import Outcome from "./Outcome.svelte";

  let { room }: { room: LiveRoom } = $props();
  /** This delay lets the table show the last move first. */
  const DELAY_MS = 700;
  const task = new Task({ toast: true });
  const { ending, next, matchmade, game, options, result, club } = $derived(room.lobby);

  const detail = $derived.by(() => {
    if (next) return m.someone_wants_to_play_again();
    return { played_out: m.good_game(), by_host: m.host_ended_game(), abandoned: m.everyone_left_sentence() }[
      ending ?? "played_out"
    ];
  });

  const notice = $derived(
    matchmade ? m.playing_again_finds_you_new() : catalog.card(game).rematchNotice?.(options),
  );

  const isAlone = (lobby?: RoomLobby) =>
    lobby?.members.filter(({ bot, screen }) => !bot && !screen).length === 1;

  async function playAgain() {
    const { api } = session;
    const { id, invite } = await api.playAgainTogether(room.id);
    // If the next room is full or has started, its invitation page lets the user choose what to do.
    await (room.state.seat === null ? api.watch(id, invite) : api.join(id, invite)).catch(
      (error: unknown) => {
        if (!(error instanceof ParlorError && error.status === 409)) throw error;
      },
    );
    if (next && !matchmade && isAlone((await api.room(id)).lobby) && !isAlone(room.lobby))
      toasts.show(m.you_could_not_join_others());
    router.go(roomPath({ id, invite }));
  }
</script>

<section aria-label={m.result()} style:--delay="{DELAY_MS}ms" {@attach guardNewControls(DELAY_MS)}>
  <Outcome {room}>
    {#if next || !result}<p class="muted">{detail}</p>{/if}
    {#if notice}<p class="muted">{notice}</p>{/if}
  </Outcome>
  <div class="row next">
    <a class="button" href={club ? `/c/${club}` : "/"}>{club ? m.club() : m.home()}</a>
    {#if room.state.view !== null}<a class="button" href={replayPath(room.id)}>{m.replay()}</a>{/if}
    <button class="button primary grow" disabled={task.busy} onclick={() => task.run(playAgain)}>
      {m.play_again()}
    </button>
  </div>
</section>

<style>
  section {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: var(--space-3) var(--space-6);
    padding: var(--space-3);
    border-top: 3px solid var(--gold);
    background: var(--surface);
    animation: appear var(--slow) var(--delay) backwards;
  }
  .next {
    flex: 0 1 22rem;
  }
</style>
