<script lang="ts">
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
    toasts.show("Your password is changed.");
    ondone();
  }
</script>

<form class="stack" onsubmit={task.submit(change)}>
  <!-- This hidden field tells a password manager whose password this is. -->
  <input hidden autocomplete="username" value={session.user?.username} />
  <label class="field">
    Current password
    <input
      type="password"
      bind:value={current}
      required
      data-errors="wrong_password"
      autocomplete="current-password"
    />
  </label>
  <label class="field">
    New password
    <input
      type="password"
      bind:value={password}
      placeholder="At least 8 characters"
      required
      data-errors="bad_password"
      autocomplete="new-password"
    />
  </label>
  <p class="muted">Your other devices will be logged out.</p>
  <Problem {task} />
  <button class="button primary" disabled={task.busy}>Change it</button>
</form>
