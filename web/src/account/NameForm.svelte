<script lang="ts">
  import { m } from "#messages";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import { toasts } from "../app/toasts.svelte";
  import Problem from "../widgets/Problem.svelte";

  let { name }: { name: string } = $props();
  let typed = $derived(name);
  const task = new Task();

  async function save() {
    await session.rename(typed);
    toasts.show(m.others_now_see_you_as_name({ name: session.user?.name ?? typed }));
  }
</script>

<form class="field" onsubmit={task.submit(save)}>
  <label for="own-name">{m.name_that_others_see()}</label>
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
    <button class="button" disabled={task.busy || typed.trim() === name}>{m.save()}</button>
  </div>
  <Problem {task} />
</form>
