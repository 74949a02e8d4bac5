<script lang="ts">
  import Confirm from "../widgets/Confirm.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import type { AdminApi } from "./api";
  import type { KnownUser } from "./types";

  interface Props {
    api: AdminApi;
    user: KnownUser;
    onchange: () => Promise<void>;
    onclose: () => void;
  }

  let { api, user, onchange, onclose }: Props = $props();
  let password = $state<string>();
  const { id, name, username, admin, banned } = $derived(user);
  const finish = (work: Promise<unknown>) => work.then(onchange).then(onclose);
</script>

{#snippet ask(verb: string, consequence: string, action: () => Promise<unknown>, look?: string)}
  <Confirm class={look} question="{verb}: {name}?" {consequence} {verb} {action}>{verb}</Confirm>
{/snippet}

<Dialog title={name} {onclose}>
  {#if password}
    <p>The new password of @{username} is shown only now:</p>
    <code role="status">{password}</code>
  {:else}
    {#if username}
      {@render ask(
        "Reset the password",
        "They are logged out everywhere, and you are shown a new password.",
        async () => ({ password } = await api.resetPassword(id)),
      )}
      {@render ask(
        admin ? "Remove as admin" : "Make an admin",
        admin
          ? "They keep their account."
          : "They can do all that you can, and read every card and clue in a backup.",
        () => finish(api.setRole(id, !admin)),
      )}
    {/if}
    {#if banned}
      {@render ask("Lift the ban", "They can log in and play again.", () => finish(api.deal(id, "unban")))}
    {:else}
      {@render ask(
        "Ban",
        "They are taken from their rooms and shut out. Unless registration is closed, they can return as a new guest.",
        () => finish(api.deal(id, "ban")),
        "danger",
      )}
    {/if}
    {@render ask(
      "Erase",
      "Their name, account and chat are deleted for good. Earlier backups still hold them.",
      () => finish(api.deal(id, "erase")),
      "danger",
    )}
  {/if}
</Dialog>

<style>
  code {
    font: 700 var(--text-lg) var(--font-mono);
    user-select: all;
  }
</style>
