<script lang="ts">
  import { untrack } from "svelte";
  import { m } from "#messages";
  import { router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import { toasts } from "../app/toasts.svelte";
  import Problem from "../widgets/Problem.svelte";
  import NameField from "./NameField.svelte";

  interface Props {
    ondone?: () => void;
    /** Whether the form begins with signing up. By default, it does for a guest. */
    isNew?: boolean;
    /** It replaces the note on what an account is for. */
    purpose?: string;
    registrationCode?: string;
  }

  let { ondone, isNew, purpose, registrationCode }: Props = $props();
  let signingUp = $state(untrack(() => isNew) ?? session.user !== undefined);
  let name = $state("");
  let username = $state("");
  let password = $state("");
  const task = new Task();
  const user = $derived(session.user);

  async function submit() {
    const credentials = { username: username.trim(), password };
    await (signingUp
      ? session.signUp(credentials, name, router.invitation, registrationCode)
      : session.logIn(credentials));
    toasts.show(m.you_are_logged_in_as_username({ username: credentials.username }));
    ondone?.();
  }
</script>

<form class="stack" onsubmit={task.submit(submit)}>
  <div class="choices" role="radiogroup" aria-label={m.account()}>
    <label>
      <input type="radio" name="account" value={false} bind:group={signingUp} />{m.i_have_an_account()}
    </label>
    <label><input type="radio" name="account" value={true} bind:group={signingUp} />{m.im_new()}</label>
  </div>
  <p class="muted">
    {#if purpose}
      {purpose}
    {:else if !user}
      {m.you_can_play_without_account()}
    {:else if signingUp}
      {m.you_are_playing_as_guest({ name: user.name })}
    {:else}
      {m.logging_in_leaves_guest_name({ name: user.name })}
    {/if}
  </p>
  {#if signingUp}<NameField bind:name label={m.name_that_others_see()} />{/if}
  <label class="field">
    {m.username()}
    <input
      bind:value={username}
      required
      data-errors="bad_username username_taken"
      autocomplete="username"
      autocapitalize="none"
      spellcheck="false"
    />
  </label>
  <label class="field">
    {m.password()}
    <input
      type="password"
      bind:value={password}
      placeholder={signingUp ? m.at_least_8_characters() : ""}
      required
      data-errors="bad_password wrong_password"
      autocomplete={signingUp ? "new-password" : "current-password"}
    />
  </label>
  <Problem {task} />
  <button class="button primary" disabled={task.busy}>{signingUp ? m.sign_up() : m.log_in()}</button>
</form>
