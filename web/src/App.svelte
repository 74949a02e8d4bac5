<script lang="ts">
  import { m } from "#messages";
  import { catalog } from "./app/catalog.svelte";
  import { clearProblems, readThousands, reportInvalid } from "./app/field-errors";
  import { router } from "./app/router.svelte";
  import { session } from "./app/session.svelte";
  import { guardTaps } from "./app/tap-guard";
  import { theme } from "./app/theme.svelte";
  import RoomPage from "./room/RoomPage.svelte";
  import ErrorPage from "./widgets/ErrorPage.svelte";
  import Lazy from "./widgets/Lazy.svelte";
  import Loading from "./widgets/Loading.svelte";
  import Toasts from "./widgets/Toasts.svelte";

  const room = $derived(router.room);
  const replayed = $derived(/^\/r\/([^/]+)\/replay\/?$/.exec(router.path)?.[1]);
  const club = $derived(router.club);
  const shown = $derived(/^\/tv\/([^/]+)\/?$/.exec(router.path)?.[1]);

  $effect.pre(() => {
    document.documentElement.dataset.theme = theme.dark ? "dark" : "light";
  });

  void session.start();
</script>

<svelte:window
  onpopstate={router.sync}
  onhashchange={router.sync}
  onstorage={session.reload}
  onclickcapture={guardTaps}
  oninvalidcapture={reportInvalid}
  oninputcapture={(event: Event) => [readThousands, clearProblems].forEach((listener) => listener(event))}
  onsubmitcapture={clearProblems}
/>
<svelte:document onclick={router.followLink} />

{#if !session.ready}
  <main><Loading /></main>
{:else if room}
  {#key `${room} ${session.generation}`}<RoomPage id={room} />{/key}
{:else if replayed}
  {#key `${replayed} ${session.generation}`}
    <Lazy loading={import("./replay/ReplayPage.svelte")} props={{ id: replayed }} />
  {/key}
{:else if club}
  {#key `${club} ${session.generation}`}
    <Lazy loading={import("./club/ClubPage.svelte")} props={{ id: club }} />
  {/key}
{:else if shown}
  {#key shown}<Lazy loading={import("./screen/ScreenPage.svelte")} props={{ id: shown }} />{/key}
{:else if router.path === "/tv"}
  <Lazy loading={import("./screen/ScreenCode.svelte")} props={{}} />
{:else if router.path === "/games"}
  {#key session.generation}<Lazy loading={import("./home/MyGames.svelte")} props={{}} />{/key}
{:else if router.path === "/move"}
  <Lazy loading={import("./account/AddDevicePage.svelte")} props={{}} />
{:else if router.path === "/welcome"}
  <Lazy loading={import("./account/WelcomePage.svelte")} props={{}} />
{:else if router.path === "/admin"}
  <Lazy loading={import("./admin/AdminPage.svelte")} props={{}} />
{:else if router.path === "/"}
  <Lazy loading={import("./home/Home.svelte")} props={{}} />
{:else if router.path === "/dev" && catalog.dev !== false}
  {#if catalog.dev}
    <Lazy loading={import("./dev/Dev.svelte")} props={{}} />
  {/if}
{:else}
  <ErrorPage title={m.no_such_page()} text={m.check_link_or_start_from_home()} />
{/if}
<Toasts />
