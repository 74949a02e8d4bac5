<script lang="ts">
  import { m } from "#messages";
  import CredentialsForm from "../account/CredentialsForm.svelte";
  import { router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";

  /** The ways in: an admin's account, the first admin's link, or the admin token. */
  let { problem, ontoken }: { problem?: string; ontoken: (token: string) => void } = $props();
  let token = $state("");

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    ontoken(token.trim());
  }
</script>

{#if problem}<p class="problem" role="alert">{problem}</p>{/if}
{#if !session.user?.username}
  <section class="panel stack">
    {#if router.invite}
      <h2>{m.admin_become_the_first_admin()}</h2>
      <CredentialsForm
        isNew
        registrationCode={router.invite}
        purpose={m.admin_admin_needs_account_with_which()}
      />
    {:else}
      <h2>{m.admin_with_an_admins_account()}</h2>
      <CredentialsForm isNew={false} purpose={m.admin_server_that_has_no_admin()} />
    {/if}
  </section>
{/if}
{#if !router.invite || problem}
  <form class="panel stack" {onsubmit}>
    <label class="field">
      {m.admin_admin_token()}
      <input type="password" bind:value={token} required autocomplete="off" />
    </label>
    <button class="button">{m.admin_use_the_token()}</button>
  </form>
{/if}
