<script lang="ts">
  import { m } from "#messages";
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
  <Confirm class={look} question={m.admin_verb_question({ verb, name })} {consequence} {verb} {action}>
    {verb}
  </Confirm>
{/snippet}

<Dialog title={name} {onclose}>
  {#if password}
    <p>{m.admin_new_password_of_username_is_shown({ username: username ?? "" })}:</p>
    <code role="status">{password}</code>
  {:else}
    {#if username}
      {@render ask(
        m.admin_reset_the_password(),
        m.admin_they_are_logged_out_everywhere(),
        async () => ({ password } = await api.resetPassword(id)),
      )}
      {@render ask(
        admin ? m.admin_remove_as_admin() : m.admin_make_an_admin(),
        admin ? m.admin_they_keep_their_account() : m.admin_they_can_do_all_that_you_can_and(),
        () => finish(api.setRole(id, !admin)),
      )}
    {/if}
    {#if banned}
      {@render ask(m.admin_lift_the_ban(), m.admin_they_can_log_in_and_play(), () =>
        finish(api.deal(id, "unban")),
      )}
    {:else}
      {@render ask(
        m.admin_ban(),
        m.admin_they_are_taken_from_their(),
        () => finish(api.deal(id, "ban")),
        "danger",
      )}
    {/if}
    {@render ask(
      m.admin_erase(),
      m.admin_their_name_account_and_chat(),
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
