<script lang="ts">
  import type { Snippet } from "svelte";
  import { m } from "#messages";
  import { Task } from "../app/task.svelte";
  import Dialog from "./Dialog.svelte";
  import Problem from "./Problem.svelte";

  /** A button that asks for confirmation before it acts. */
  interface Props {
    question: string;
    consequence: string;
    verb: string;
    action: () => Promise<unknown>;
    class?: string;
    label?: string;
    children: Snippet;
  }

  let { question, consequence, verb, action, class: variant, label, children }: Props = $props();
  let asking = $state(false);
  const task = new Task();
  const close = () => (asking = false);
</script>

<button class={["button", variant]} aria-label={label} onclick={() => (asking = true)}>
  {@render children()}
</button>

{#if asking}
  <Dialog title={question} onclose={close}>
    <p>{consequence}</p>
    <Problem {task} />
    <div class="row">
      <button class="button grow" onclick={close}>{m.cancel()}</button>
      <button
        class="button primary grow"
        disabled={task.busy}
        onclick={() => task.run(() => action().then(close))}
      >
        {verb}
      </button>
    </div>
  </Dialog>
{/if}
