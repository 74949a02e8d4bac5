<script lang="ts">
  import { ParlorError } from "@parlor/client";
  import { untrack } from "svelte";
  import { m } from "#messages";
  import { explanation } from "../app/explain.svelte";
  import { router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { remember } from "../app/storage";
  import Loading from "../widgets/Loading.svelte";
  import Page from "../widgets/Page.svelte";
  import { AdminApi } from "./api";
  import Backups from "./Backups.svelte";
  import Entry from "./Entry.svelte";
  import Games from "./Games.svelte";
  import Log from "./Log.svelte";
  import Rooms from "./Rooms.svelte";
  import Server from "./Server.svelte";
  import Users from "./Users.svelte";

  const PARTS = { server: Server, rooms: Rooms, users: Users, games: Games, backups: Backups, log: Log };
  const TITLES = {
    server: m.admin_server(),
    rooms: m.admin_rooms(),
    users: m.admin_users(),
    games: m.admin_games(),
    backups: m.admin_backups(),
    log: m.admin_log(),
  };

  let part = $state<keyof typeof PARTS>("server");
  /** It is not stored, so a reload asks for it again. */
  let adminToken = $state<string>();
  const account = $derived(session.user?.username ? session.token : undefined);
  const entering = $derived(enter(adminToken, account, router.invite));

  async function enter(typed?: string, account?: string, code?: string): Promise<AdminApi | undefined> {
    const token = typed ?? account;
    if (!token) return undefined;
    const api = new AdminApi(token);
    if (code && !typed) {
      await api.claim(code);
      history.replaceState(null, "", "/admin");
      untrack(router.sync);
    }
    await api.status();
    // The account dialog then offers this page.
    if (!typed) remember("admin", session.user?.id ?? null);
    return api;
  }

  function problemOf(error: unknown): string {
    const isRefused = error instanceof ParlorError && ["no_such_route", "unauthorized"].includes(error.code);
    if (!isRefused) return explanation(error);
    return adminToken ? m.admin_that_is_not_this_servers() : m.admin_your_account_is_not_admin();
  }
</script>

<Page title={m.admin_admin()}>
  <h1>{m.admin_admin()}</h1>
  {#await entering}
    <Loading />
  {:then api}
    {#if api}
      {const Part = $derived(PARTS[part])}
      <div class="choices" role="radiogroup" aria-label={m.admin_part()}>
        {#each Object.entries(TITLES) as [name, title] (name)}
          <label><input type="radio" name="part" value={name} bind:group={part} />{title}</label>
        {/each}
      </div>
      <Part {api} />
    {:else}
      <Entry ontoken={(token: string) => (adminToken = token)} />
    {/if}
  {:catch error}
    <Entry problem={problemOf(error)} ontoken={(token: string) => (adminToken = token)} />
  {/await}
</Page>

<style>
  .choices {
    display: grid;
    grid-auto-flow: row;
    grid-template-columns: repeat(3, 1fr);
  }
  @media (min-width: 36rem) {
    .choices {
      grid-template-columns: repeat(6, 1fr);
    }
  }
</style>
