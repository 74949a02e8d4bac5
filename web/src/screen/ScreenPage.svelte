<script lang="ts">
  import { Api, ParlorError, type Invitation } from "@parlor/client";
  import { m } from "#messages";
  import { explanation } from "../app/explain.svelte";
  import { retryRead } from "../app/retry";
  import { router } from "../app/router.svelte";
  import { recall, remember } from "../app/storage";
  import { LiveRoom } from "../room/live-room.svelte";
  import ErrorPage from "../widgets/ErrorPage.svelte";
  import Loading from "../widgets/Loading.svelte";
  import Screen from "./Screen.svelte";

  /** A television is a guest of its own, so it shows no secret even in a player's browser. */
  let { id }: { id: string } = $props();

  let shown = $state.raw<{ room: LiveRoom; api: Api }>();
  let refusal = $state.raw<unknown>();
  const failure = $derived(refusal ?? shown?.room.failure);

  async function newToken(invitation: Invitation): Promise<string> {
    const { token } = await new Api({ url: location.origin }).createGuest(m.shared_screen_label(), {
      invitation,
    });
    remember("screen", token);
    return token;
  }

  async function open(invitation: Invitation, signal: AbortSignal) {
    const token = recall("screen") ?? (await newToken(invitation));
    const api = new Api({ url: location.origin, token });
    try {
      await api.show(id, invitation.invite);
    } catch (error) {
      if (!(error instanceof ParlorError && error.status === 401)) throw error;
      await newToken(invitation);
      return open(invitation, signal);
    }
    const first = await api.room(id);
    signal.throwIfAborted();
    shown = { room: new LiveRoom(id, token, first, signal), api };
  }

  $effect(() => {
    const [visit, invitation] = [new AbortController(), { id, invite: router.invite ?? "" }];
    retryRead(() => open(invitation, visit.signal), visit.signal).catch((error: unknown) => {
      if (!visit.signal.aborted) refusal = error;
    });
    return () => visit.abort();
  });
</script>

{#if failure}
  <ErrorPage title={m.this_room_cannot_be_shown()} text={explanation(failure)}>
    <a class="button primary" href="/tv">{m.enter_a_code()}</a>
  </ErrorPage>
{:else if shown}
  {#key shown}<Screen {...shown} />{/key}
{:else}
  <main><Loading /></main>
{/if}
