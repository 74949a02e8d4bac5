<script lang="ts">
  import { m } from "#messages";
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
  <h2>{m.admin_users()}</h2>
  <form class="row" role="search" {onsubmit}>
    <label class="field grow">
      {m.admin_name_username_or_id()}
      <input type="search" bind:value={typed} autocomplete="off" autocapitalize="none" />
    </label>
    <button class="button">{m.admin_find()}</button>
  </form>
  <List label={m.admin_users()} {pages} empty={m.admin_nobody_was_found()}>
    {#snippet about({ id, name, username, admin, banned }: KnownUser)}
      <strong>{name}</strong>
      {#if admin}<span class="tag">{m.admin_is_admin()}</span>{/if}
      {#if banned}<span class="tag">{m.admin_banned()}</span>{/if}
      <p class="muted">{username ? `@${username}` : m.admin_guest()} · {id}</p>
    {/snippet}
    {#snippet controls(user: KnownUser)}
      {#if user.id === session.user?.id && user.admin}
        <span class="muted">{m.admin_you()}</span>
      {:else}
        <button
          class="button small"
          aria-label={m.admin_manage_name({ name: user.name })}
          onclick={() => (chosen = user)}
        >
          {m.admin_manage()}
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
