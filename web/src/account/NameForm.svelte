<script lang="ts">
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import { toasts } from "../app/toasts.svelte";
  import Problem from "../widgets/Problem.svelte";

  let { name }: { name: string } = $props();
  let typed = $derived(name);
  const task = new Task();

  async function save() {
    await session.rename(typed);
    toasts.show(`Others now see you as ${session.user?.name}.`);
  }
</script>

<form class="field" onsubmit={task.submit(save)}>
  <label for="own-name">Name that others see</label>
  <div class="row">
    <input
      id="own-name"
      bind:value={typed}
      required
      maxlength="40"
      data-errors="bad_name"
      autocomplete="nickname"
      enterkeyhint="done"
    />
    <button class="button" disabled={task.busy || typed.trim() === name}>Save</button>
  </div>
  <Problem {task} />
</form>
