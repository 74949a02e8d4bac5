<script lang="ts">
  import { ParlorError, type RoomLobby } from "@parlor/client";
  import { untrack } from "svelte";
  import { m } from "#messages";
  import { retryRead } from "../app/retry";
  import { router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { explanation } from "../app/explain.svelte";
  import ErrorPage from "../widgets/ErrorPage.svelte";
  import Loading from "../widgets/Loading.svelte";
  import Invitation from "./Invitation.svelte";
  import { LiveRoom } from "./live-room.svelte";
  import { isInside, withLabels } from "./members";
  import Room from "./Room.svelte";

  /** Shows what a room's link leads to: the room, its invitation, or an error. */
  let { id }: { id: string } = $props();

  const TITLES: Record<string, string> = {
    removed: m.you_were_removed(),
    not_invited: m.this_room_is_private(),
    locked: m.this_room_is_locked(),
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
  <ErrorPage title={m.you_have_been_banned()} text={m.whoever_runs_this_server_has_shut()} />
{:else if session.expired}
  <ErrorPage title={m.you_have_been_logged_out_label()} text={m.log_in_to_get_your_seat()}>
    <button class="button primary" onclick={continueAsGuest}>{m.carry_on_as_guest()}</button>
  </ErrorPage>
{:else if failure instanceof ParlorError && failure.status === 404}
  <ErrorPage title={m.no_such_room()} text={m.check_that_you_have_whole()} />
{:else if failure instanceof ParlorError && failure.code === "not_invited" && router.invite}
  <ErrorPage title={m.this_link_no_longer_works()} text={m.room_has_new_one_or_part()} />
{:else if failure}
  {const title = $derived(failure instanceof ParlorError ? TITLES[failure.code] : undefined)}
  <ErrorPage title={title ?? m.this_room_cannot_be_opened()} text={explanation(failure)} />
{:else if room && isInside(room.lobby)}
  {#key room}<Room {room} />{/key}
{:else if preview}
  <Invitation {id} lobby={room?.lobby ?? preview} onchange={reload} />
{:else}
  <main><Loading /></main>
{/if}
