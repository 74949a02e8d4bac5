<script lang="ts">
  import { ParlorError, type RoomLobby } from "@parlor/client";
  import { untrack } from "svelte";
  import { retryRead } from "../app/retry";
  import { router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { explain } from "../app/explain";
  import ErrorPage from "../widgets/ErrorPage.svelte";
  import Loading from "../widgets/Loading.svelte";
  import Invitation from "./Invitation.svelte";
  import { LiveRoom } from "./live-room.svelte";
  import { isInside, withLabels } from "./members";
  import Room from "./Room.svelte";

  /** Shows what a room's link leads to: the room, its invitation, or an error. */
  let { id }: { id: string } = $props();

  const TITLES: Record<string, string> = {
    removed: "You were removed",
    not_invited: "This room is private",
    locked: "This room is locked",
  };

  let room = $state.raw<LiveRoom>();
  let preview = $state.raw<RoomLobby>();
  let refusal = $state.raw<unknown>();
  let reloads = $state(0);
  const failure = $derived(refusal ?? room?.failure);
  const reload = () => reloads++;

  $effect(() => {
    void [reloads, router.invite];
    const visit = new AbortController();
    const { signal } = visit;
    refusal = undefined;
    untrack(() => retryRead(() => open(signal), signal)).catch((error: unknown) => {
      if (!signal.aborted) refusal = error;
    });
    return () => visit.abort();
  });

  async function open(signal: AbortSignal) {
    const { api, token } = session;
    const state = token ? await api.room(id).catch(ignoreIfNotAdmitted) : undefined;
    const lobby = state?.lobby ?? (await api.preview(id, router.invite));
    signal.throwIfAborted();
    room = token && state && isInside(lobby) ? new LiveRoom(id, token, state, signal) : undefined;
    preview = withLabels(lobby);
  }

  function ignoreIfNotAdmitted(error: unknown): undefined {
    if (!(error instanceof ParlorError && ["not_invited", "locked"].includes(error.code))) throw error;
  }

  function continueAsGuest() {
    session.expired = false;
    session.generation++;
  }
</script>

{#if session.expired === "banned"}
  <ErrorPage title="You have been banned" text="Whoever runs this server has shut you out of it." />
{:else if session.expired}
  <ErrorPage
    title="You have been logged out"
    text="Log in to get your seat back, or carry on as a new guest."
  >
    <button class="button primary" onclick={continueAsGuest}>Carry on as a guest</button>
  </ErrorPage>
{:else if failure instanceof ParlorError && failure.status === 404}
  <ErrorPage title="No such room" text="Check that you have the whole link, or ask for a new one." />
{:else if failure instanceof ParlorError && failure.code === "not_invited" && router.invite}
  <ErrorPage
    title="This link no longer works"
    text="The room has a new one, or part of this one is missing. Ask its host."
  />
{:else if failure}
  {const title = $derived(failure instanceof ParlorError ? TITLES[failure.code] : undefined)}
  <ErrorPage title={title ?? "This room cannot be opened"} text={explain(failure)} />
{:else if room && isInside(room.lobby)}
  {#key room}<Room {room} />{/key}
{:else if preview}
  <Invitation {id} lobby={room?.lobby ?? preview} onchange={reload} />
{:else}
  <main><Loading /></main>
{/if}
