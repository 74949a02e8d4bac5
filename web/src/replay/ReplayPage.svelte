<script lang="ts">
  import { ParlorError } from "@parlor/client";
  import { untrack } from "svelte";
  import { roomPath } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { explain } from "../app/explain";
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
  <ErrorPage
    title="This replay is for the people in its room"
    text="Log in, or open the room’s invitation first."
  />
{:else if failure instanceof ParlorError && failure.status === 404}
  <ErrorPage
    title="No such room"
    text="Check that you have the whole link. Old rooms may have been deleted."
  />
{:else if failure}
  <ErrorPage title="This replay cannot be opened" text={explain(failure)} />
{:else if playhead?.latest.view === null}
  <ErrorPage title="Nothing to replay" text="No game has been played in this room.">
    <a class="button primary" href={roomPath({ id })}>Go to the room</a>
  </ErrorPage>
{:else if playhead?.moment}
  <Replay {playhead} moment={playhead.moment} />
{:else}
  <main><Loading /></main>
{/if}
