<script lang="ts">
  import { ParlorError } from "@parlor/client";
  import { untrack } from "svelte";
  import { m } from "#messages";
  import { roomPath } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { explanation } from "../app/explain.svelte";
  import ErrorPage from "../widgets/ErrorPage.svelte";
  import Loading from "../widgets/Loading.svelte";
  import { Playhead } from "./playhead.svelte";
  import Replay from "./Replay.svelte";

  /** Decides what a replay's link shows: the replay, or why not. */
  let { id }: { id: string } = $props();

  let playhead = $state.raw<Playhead>();
  let refusal = $state.raw<unknown>();
  const failure = $derived(refusal ?? playhead?.failure);

  $effect(() => {
    const visit = new AbortController();
    untrack(() => open(visit.signal)).catch((error: unknown) => {
      if (!visit.signal.aborted) refusal = error;
    });
    return () => visit.abort();
  });

  async function open(signal: AbortSignal) {
    if (!session.token) return;
    const at = /[?&]at=(\d+)/.exec(location.search)?.[1];
    playhead = await Playhead.open(id, at ? Number(at) : undefined, signal);
  }
</script>

{#if !session.token || (failure instanceof ParlorError && failure.code === "not_invited")}
  <ErrorPage title={m.replay_this_replay_is_for_people()} text={m.replay_log_in_or_open_rooms()} />
{:else if failure instanceof ParlorError && failure.status === 404}
  <ErrorPage title={m.replay_no_such_room()} text={m.replay_check_that_you_have_whole()} />
{:else if failure}
  <ErrorPage title={m.replay_this_replay_cannot_be_opened()} text={explanation(failure)} />
{:else if playhead?.latest.view === null}
  <ErrorPage title={m.replay_nothing_to_replay()} text={m.replay_no_game_has_been_played()}>
    <a class="button primary" href={roomPath({ id })}>{m.replay_go_to_the_room()}</a>
  </ErrorPage>
{:else if playhead?.moment}
  <Replay {playhead} moment={playhead.moment} />
{:else}
  <main><Loading /></main>
{/if}
