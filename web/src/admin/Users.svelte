<script lang="ts">
  import { session } from "../app/session.svelte";
  import type { AdminApi } from "./api";
  import List from "./List.svelte";
  import { Pages } from "./pages.svelte";
  import type { KnownUser } from "./types";
  import UserDialog from "./UserDialog.svelte";

  let { api }: { api: AdminApi } = $props();
  let typed = $state("");
  let chosen = $state.raw<KnownUser>();
  const search = (find: string) =>
    new Pages<KnownUser>((after) => api.users(find, after).then(({ users, next }) => [users, next]));
  let pages = $state.raw(search(""));

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    pages = search(typed);
  }
</script>

<section class="panel stack">
  <h2>Users</h2>
  <form class="row" role="search" {onsubmit}>
    <label class="field grow">
      Name, username or id
      <input type="search" bind:value={typed} autocomplete="off" autocapitalize="none" />
    </label>
    <button class="button">Find</button>
  </form>
  <List label="Users" {pages} empty="Nobody was found.">
    {#snippet about({ id, name, username, admin, banned }: KnownUser)}
      <strong>{name}</strong>
      {#if admin}<span class="tag">Admin</span>{/if}
      {#if banned}<span class="tag">Banned</span>{/if}
      <p class="muted">{username ? `@${username}` : "Guest"} · {id}</p>
    {/snippet}
    {#snippet controls(user: KnownUser)}
      {#if user.id === session.user?.id && user.admin}
        <span class="muted">You</span>
      {:else}
        <button class="button small" aria-label="Manage {user.name}" onclick={() => (chosen = user)}>
          Manage
        </button>
      {/if}
    {/snippet}
  </List>
</section>

{#if chosen}
  <UserDialog {api} user={chosen} onchange={pages.reload} onclose={() => (chosen = undefined)} />
{/if}

<style>
  form {
    align-items: end;
  }
</style>
