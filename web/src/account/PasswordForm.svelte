<script lang="ts">
  import { m } from "#messages";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import { toasts } from "../app/toasts.svelte";
  import Problem from "../widgets/Problem.svelte";

  let { ondone }: { ondone: () => void } = $props();
  let current = $state("");
  let password = $state("");
  const task = new Task();

  async function change() {
    await session.api.changePassword({ current, password });
    toasts.show(m.your_password_is_changed());
    ondone();
  }
</script>

<form class="stack" onsubmit={task.submit(change)}>
  <!-- This hidden field tells a password manager whose password this is. -->
  <input hidden autocomplete="username" value={session.user?.username} />
  <label class="field">
    {m.current_password()}
    <input
      type="password"
      bind:value={current}
      required
      data-errors="wrong_password"
      autocomplete="current-password"
    />
  </label>
  <label class="field">
    {m.new_password()}
    <input
      type="password"
      bind:value={password}
      placeholder={m.at_least_8_characters()}
      required
      data-errors="bad_password"
      autocomplete="new-password"
    />
  </label>
  <p class="muted">{m.your_other_devices_will_be_logged()}</p>
  <Problem {task} />
  <button class="button primary" disabled={task.busy}>{m.change_it()}</button>
</form>
