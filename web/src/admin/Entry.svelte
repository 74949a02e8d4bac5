<script lang="ts">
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
      <h2>Become the first admin</h2>
      <CredentialsForm
        isNew
        registrationCode={router.invite}
        purpose="An admin needs an account, with which to come back."
      />
    {:else}
      <h2>With an admin’s account</h2>
      <CredentialsForm
        isNew={false}
        purpose="A server that has no admin yet prints a link to become one when it starts."
      />
    {/if}
  </section>
{/if}
{#if !router.invite || problem}
  <form class="panel stack" {onsubmit}>
    <label class="field">
      Admin token
      <input type="password" bind:value={token} required autocomplete="off" />
    </label>
    <button class="button">Use the token</button>
  </form>
{/if}
