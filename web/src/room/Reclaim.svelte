<script lang="ts">
  import type { MemberView } from "@parlor/client";
  import { m } from "#messages";
  import { Task } from "../app/task.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import Problem from "../widgets/Problem.svelte";

  /** Asks someone who may be on a new device whether they already have a seat. */
  interface Props {
    candidates: MemberView[];
    claim: (member: MemberView) => Promise<unknown>;
    /** Joins as a new person, for someone who is none of the seated players. */
    otherwise?: { label: string; enter: () => Promise<unknown> };
    onclose: () => void;
  }

  let { candidates, claim, otherwise, onclose }: Props = $props();
  const task = new Task();
  const run = (work: () => Promise<unknown>) => task.run(() => work().then(onclose));
</script>

<Dialog title={m.already_in_this_game()} {onclose}>
  <p>{m.if_you_have_changed_phones()}</p>
  <div class="ways">
    {#each candidates as member (member.player)}
      <button
        class={["button", { primary: member.presence === "away" }]}
        disabled={task.busy}
        onclick={() => run(() => claim(member))}
      >
        {m.i_am_name_ask_for_my({ name: member.name })}
      </button>
    {/each}
    {#if otherwise}
      <button class="button" disabled={task.busy} onclick={() => run(otherwise.enter)}>
        {otherwise.label}
      </button>
    {/if}
  </div>
  <Problem {task} />
</Dialog>

<style>
  .ways {
    display: grid;
    gap: var(--space-2);
    overflow-wrap: anywhere;
  }
</style>
