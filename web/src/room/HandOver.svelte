<script lang="ts">
  import type { MemberView, Player } from "@parlor/client";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import Problem from "../widgets/Problem.svelte";
  import type { LiveRoom } from "./live-room.svelte";

  let { room, to }: { room: LiveRoom; to: MemberView } = $props();
  let open = $state(false);
  let from = $state<Player>();
  const task = new Task();

  async function handOver() {
    if (from !== undefined) await session.api.handOver(room.id, { from, to: to.player });
    open = false;
  }
</script>

<button class="button small" aria-label="Give a seat to {to.name}" onclick={() => (open = true)}>
  Give a seat
</button>

{#if open}
  <Dialog title="Give a seat to {to.name}" onclose={() => (open = false)}>
    <form class="stack" onsubmit={task.submit(handOver)}>
      <p>
        {to.name} carries on from where that player is, and sees what they saw. This helps when someone has changed
        phones.
      </p>
      <label class="field">
        Whose seat
        <select bind:value={from} required>
          {#each room.seated.filter(({ bot }) => !bot) as { player, name, presence } (player)}
            <option value={player}>{name} ({presence})</option>
          {/each}
        </select>
      </label>
      <Problem {task} />
      <button class="button primary" disabled={task.busy}>Hand it over</button>
    </form>
  </Dialog>
{/if}
