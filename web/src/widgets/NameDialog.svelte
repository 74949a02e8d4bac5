<script lang="ts">
  import { untrack, type Snippet } from "svelte";
  import { Task } from "../app/task.svelte";
  import Dialog from "./Dialog.svelte";
  import Problem from "./Problem.svelte";

  /** A dialog that asks for the name of something, and closes once `action` has succeeded. */
  interface Props {
    title: string;
    label: string;
    placeholder?: string;
    note?: string;
    /** What the field holds at first. */
    first?: string;
    verb: string;
    action: (name: string) => Promise<unknown>;
    onclose: () => void;
    /** More fields for the same form. */
    children?: Snippet;
  }

  let { title, label, placeholder, note, first = "", verb, action, onclose, children }: Props = $props();
  let name = $state(untrack(() => first));
  const task = new Task();
</script>

<Dialog {title} {onclose}>
  <form class="stack" onsubmit={task.submit(() => action(name.trim()).then(onclose))}>
    <label class="field">
      {label}
      <input
        bind:value={name}
        required
        maxlength="40"
        autocomplete="off"
        data-errors="name_taken"
        {placeholder}
      />
    </label>
    {@render children?.()}
    {#if note}<p class="muted">{note}</p>{/if}
    <Problem {task} />
    <button class="button primary" disabled={task.busy}>{verb}</button>
  </form>
</Dialog>
