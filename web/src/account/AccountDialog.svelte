<script lang="ts">
  import { m } from "#messages";
  import { mark } from "../app/formats";
  import Marked from "../widgets/Marked.svelte";
  import { session } from "../app/session.svelte";
  import { recall } from "../app/storage";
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
  const TITLES = {
    device: m.another_device(),
    password: m.change_your_password(),
    account: m.sign_up_or_log_in(),
  };

  let part = $state<keyof typeof TITLES>();
  const task = new Task();
  const user = $derived(session.user);

  const logOut = () => session.logOut().then(onclose);
</script>

{#snippet opener(name: NonNullable<typeof part>, label: string = TITLES[name])}
  <!-- svelte-ignore a11y_autofocus (a dialog would focus the name field, and a phone would open its keyboard) -->
  <button class="button" autofocus={name === "device"} onclick={() => (part = name)}>
    <span class="grow">{label}</span><Icon name="next" />
  </button>
{/snippet}

<Dialog title={part ? TITLES[part] : m.your_account()} {onclose}>
  {#if !user || part === "account"}
    <CredentialsForm ondone={onclose} />
  {:else if part === "device"}
    <DeviceCode />
  {:else if part === "password"}
    <PasswordForm ondone={onclose} />
  {:else}
    <NameForm name={user.name} />
    <p class="muted">
      {#if user.username}<Marked
          text={m.you_are_logged_in_as_username({ username: mark(user.username) })}
        />{:else}{m.you_are_guest_known_only()}{/if}
    </p>
    <div class="parts">
      {@render opener("device", m.use_another_device())}
      {@render opener(user.username ? "password" : "account")}
      {#if recall("admin") === user.id}
        <a class="button" href="/admin" onclick={onclose}>
          <span class="grow">{m.admin_admin()}</span><Icon name="next" />
        </a>
      {/if}
    </div>
    <Problem {task} />
    {#if user.username}
      <button class="button quiet danger" disabled={task.busy} onclick={() => task.run(logOut)}>
        {m.log_out()}
      </button>
    {:else}
      <Confirm
        class="quiet danger"
        question={m.log_out_question()}
        consequence={m.guest_cannot_log_back_in_unless()}
        verb={m.log_out()}
        action={logOut}
      >
        {m.log_out()}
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
