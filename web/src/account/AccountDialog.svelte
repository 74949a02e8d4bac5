<script lang="ts">
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import Icon from "../widgets/Icon.svelte";
  import Problem from "../widgets/Problem.svelte";
  import CredentialsForm from "./CredentialsForm.svelte";
  import DeviceCode from "./DeviceCode.svelte";
  import NameForm from "./NameForm.svelte";
  import PasswordForm from "./PasswordForm.svelte";

  let { onclose }: { onclose: () => void } = $props();
  let part = $state<"Another device" | "Change your password" | "Sign up or log in">();
  const task = new Task();
  const user = $derived(session.user);

  const logOut = () => session.logOut().then(onclose);
</script>

{#snippet opener(name: NonNullable<typeof part>, label: string = name)}
  <!-- svelte-ignore a11y_autofocus (a dialog would focus the name field, and a phone would open its keyboard) -->
  <button class="button" autofocus={name === "Another device"} onclick={() => (part = name)}>
    <span class="grow">{label}</span><Icon name="next" />
  </button>
{/snippet}

<Dialog title={part ?? "Your account"} {onclose}>
  {#if !user || part === "Sign up or log in"}
    <CredentialsForm ondone={onclose} />
  {:else if part === "Another device"}
    <DeviceCode />
  {:else if part === "Change your password"}
    <PasswordForm ondone={onclose} />
  {:else}
    <NameForm name={user.name} />
    <p class="muted">
      {#if user.username}You are logged in as <strong>{user.username}</strong>.{:else}You are a guest, known
        only to this browser.{/if}
    </p>
    <div class="parts">
      {@render opener("Another device", "Use another device")}
      {@render opener(user.username ? "Change your password" : "Sign up or log in")}
    </div>
    <Problem {task} />
    {#if user.username}
      <button class="button quiet danger" disabled={task.busy} onclick={() => task.run(logOut)}>
        Log out
      </button>
    {:else}
      <Confirm
        class="quiet danger"
        question="Log out?"
        consequence="A guest cannot log back in. Unless you also use another device, you leave your rooms and give up your seats."
        verb="Log out"
        action={logOut}
      >
        Log out
      </Confirm>
    {/if}
  {/if}
</Dialog>

<style>
  .parts {
    display: grid;
    gap: var(--space-2);
  }
  span {
    text-align: left;
  }
</style>
