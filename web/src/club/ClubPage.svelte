<script lang="ts">
  import { ClubApi, ParlorError, type ClubPreview } from "@parlor/client";
  import { untrack } from "svelte";
  import { m } from "#messages";
  import { explanation } from "../app/explain.svelte";
  import { router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import ErrorPage from "../widgets/ErrorPage.svelte";
  import Loading from "../widgets/Loading.svelte";
  import Club from "./Club.svelte";
  import Joining from "./Joining.svelte";
  import { OpenClub } from "./open-club.svelte";

  /** Shows what a club's link leads to: the club, its invitation, or an error. */
  let { id }: { id: string } = $props();

  const REFRESH_MS = 5000;

  let club = $state.raw<OpenClub>();
  let preview = $state.raw<ClubPreview>();
  let failure = $state.raw<unknown>();
  let underWay = 0;

  async function load(force: boolean) {
    const api = new ClubApi(session.api);
    try {
      if (club) await club.refresh({ force });
      else if (session.token) club = await OpenClub.load(api, id);
      if (club) return;
    } catch (error) {
      if (!(error instanceof ParlorError && [401, 403].includes(error.status))) throw error;
    }
    preview = await api.preview(id, router.invite);
    club = undefined;
  }

  async function refresh(force = false) {
    underWay++;
    try {
      await load(force);
      failure = undefined;
    } catch (error) {
      // After a passing failure the page stays as it is, until the next try.
      if (!(error instanceof ParlorError && error.temporary)) failure = error;
    } finally {
      underWay--;
    }
  }

  const ownName = $derived(session.user?.name);
  $effect(() => {
    void [ownName, router.invite];
    void untrack(() => refresh(true));
  });

  function poll() {
    const isWaiting = !preview || preview.role === "applicant";
    if (!document.hidden && underWay === 0 && !failure && (club || isWaiting)) void refresh();
  }
  $effect(() => {
    const timer = setInterval(poll, REFRESH_MS);
    return () => clearInterval(timer);
  });
</script>

<svelte:document onvisibilitychange={poll} />

{#if failure instanceof ParlorError && failure.status === 404}
  <ErrorPage title={m.club_no_such_club()} text={m.club_it_has_been_deleted_or_part()} />
{:else if failure}
  <ErrorPage title={m.club_this_club_cannot_be_opened()} text={explanation(failure)} />
{:else if club}
  <Club {club} />
{:else if preview?.role === "removed"}
  <ErrorPage
    title={m.club_you_were_removed()}
    text={m.club_admin_removed_you_from_name({ name: preview.name })}
  />
{:else if preview}
  <Joining {id} {preview} onchange={refresh} />
{:else}
  <main><Loading /></main>
{/if}
