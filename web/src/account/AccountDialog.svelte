<script lang="ts">
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import { toasts } from "../app/toasts.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import Problem from "../widgets/Problem.svelte";
  import RegistrationField from "./RegistrationField.svelte";

  let { onclose }: { onclose: () => void } = $props();
  let signingUp = $state(session.user !== undefined);
  let username = $state("");
  let password = $state("");
  const task = new Task();
  const user = $derived(session.user);

  async function submit() {
    const credentials = { username: username.trim(), password };
    await (signingUp ? session.signUp(credentials) : session.logIn(credentials));
    toasts.show(`You are logged in as ${credentials.username}.`);
    onclose();
  }

  const logOut = () => session.logOut().then(onclose);
</script>

<Dialog title="Your account" {onclose}>
  {#if user?.username}
    <p>
      You are logged in as <strong>{user.username}</strong>. Log in on any other device to play from the same
      seats.
    </p>
    <Problem {task} />
    <button class="button" disabled={task.busy} onclick={() => task.run(logOut)}>Log out</button>
  {:else}
    <form class="stack" onsubmit={task.submit(submit)}>
      <div class="choices" role="radiogroup" aria-label="Account">
        <label>
          <input type="radio" name="account" value={false} bind:group={signingUp} />I have an account
        </label>
        <label><input type="radio" name="account" value={true} bind:group={signingUp} />I’m new</label>
      </div>
      <p class="muted">
        {#if !user}
          You can play without an account. With one, your seats follow you to any device.
        {:else if signingUp}
          You are playing as the guest {user.name}. An account keeps your seats, and opens them on any device.
        {:else}
          Logging in leaves the guest {user.name} behind, with any seats.
        {/if}
      </p>
      <label class="field">
        Username
        <input
          bind:value={username}
          required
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
          autocomplete={signingUp ? "new-password" : "current-password"}
        />
      </label>
      {#if signingUp}<RegistrationField />{/if}
      <Problem {task} />
      <button class="button primary" disabled={task.busy}>{signingUp ? "Sign up" : "Log in"}</button>
    </form>
    {#if user}
      <Confirm
        class="quiet danger"
        question="Log out?"
        consequence="A guest cannot log back in, so you lose any seats that you have."
        verb="Log out"
        action={logOut}
      >
        Log out
      </Confirm>
    {/if}
  {/if}
</Dialog>
