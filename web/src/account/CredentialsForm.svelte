<script lang="ts">
  import { untrack } from "svelte";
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
    toasts.show(`You are logged in as ${credentials.username}.`);
    ondone?.();
  }
</script>

<form class="stack" onsubmit={task.submit(submit)}>
  <div class="choices" role="radiogroup" aria-label="Account">
    <label><input type="radio" name="account" value={false} bind:group={signingUp} />I have an account</label>
    <label><input type="radio" name="account" value={true} bind:group={signingUp} />I’m new</label>
  </div>
  <p class="muted">
    {#if purpose}
      {purpose}
    {:else if !user}
      You can play without an account. With one, your seats follow you to any device.
    {:else if signingUp}
      You are playing as the guest {user.name}. An account keeps your seats, and opens them on any device.
    {:else}
      Logging in leaves the guest {user.name} behind, with any seats.
    {/if}
  </p>
  {#if signingUp}<NameField bind:name label="Name that others see" />{/if}
  <label class="field">
    Username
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
    Password
    <input
      type="password"
      bind:value={password}
      placeholder={signingUp ? "At least 8 characters" : ""}
      required
      data-errors="bad_password wrong_password"
      autocomplete={signingUp ? "new-password" : "current-password"}
    />
  </label>
  <Problem {task} />
  <button class="button primary" disabled={task.busy}>{signingUp ? "Sign up" : "Log in"}</button>
</form>
