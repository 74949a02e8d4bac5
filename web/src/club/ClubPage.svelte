<script lang="ts">
  import { ClubApi, ParlorError, type ClubPreview } from "@parlor/client";
  import { untrack } from "svelte";
  import { explain } from "../app/explain";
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
  <ErrorPage title="No such club" text="It has been deleted, or part of the link is missing." />
{:else if failure}
  <ErrorPage title="This club cannot be opened" text={explain(failure)} />
{:else if club}
  <Club {club} />
{:else if preview?.role === "removed"}
  <ErrorPage
    title="You were removed"
    text="An admin removed you from {preview.name}, and can let you back in."
  />
{:else if preview}
  <Joining {id} {preview} onchange={refresh} />
{:else}
  <main><Loading /></main>
{/if}
