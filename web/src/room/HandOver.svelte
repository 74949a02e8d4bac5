<script lang="ts">
  import type { MemberView, Player } from "@parlor/client";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import Problem from "../widgets/Problem.svelte";
  import type { LiveRoom } from "./live-room.svelte";

  let { room, to }: { room: LiveRoom; to: MemberView } = $props();
  let open = $state(false);
  let from = $state<Player | "">();
  const task = new Task();
  const people = $derived(room.seated.filter(({ bot }) => !bot));

  function ask() {
    const away = people.filter(({ presence }) => presence === "away");
    from = to.claims ?? (away.length === 1 ? away[0]?.player : "");
    open = true;
  }

  async function handOver() {
    if (typeof from === "number") await session.api.handOver(room.id, { from, to: to.player });
    open = false;
  }
</script>

<button class="button small" aria-label="Give a seat to {to.name}" onclick={ask}> Give a seat </button>

{#if open}
  <Dialog title="Give a seat to {to.name}" onclose={() => (open = false)}>
    <form class="stack" onsubmit={task.submit(handOver)}>
      <p>
        {to.name} carries on from where that player is, with their secrets and their score. Earlier messages and
        moves keep their author.
      </p>
      <label class="field">
        Whose seat
        <select bind:value={from} required>
          <option value="" disabled>Choose a player</option>
          {#each people as { player, name, presence } (player)}
            <option value={player}>{name} ({player === room.lobby.you ? "you" : presence})</option>
          {/each}
        </select>
      </label>
      {#if from === room.lobby.you}
        <p class="problem" role="alert">
          That is your own seat. {to.name} also becomes the host, and you only watch.
        </p>
      {/if}
      <Problem {task} />
      <button class="button primary" disabled={task.busy}>Hand it over</button>
    </form>
  </Dialog>
{/if}
