<script lang="ts">
  import type { MemberView, Player } from "@parlor/client";
  import { m } from "#messages";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import Problem from "../widgets/Problem.svelte";
  import type { LiveRoom } from "./live-room.svelte";
  import { PRESENCES } from "./members";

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

<button class="button small" aria-label={m.give_seat_to_name({ name: to.name })} onclick={ask}>
  {m.give_a_seat()}
</button>

{#if open}
  <Dialog title={m.give_seat_to_name({ name: to.name })} onclose={() => (open = false)}>
    <form class="stack" onsubmit={task.submit(handOver)}>
      <p>
        {m.name_carries_on_from_where({ name: to.name })}
      </p>
      <label class="field">
        {m.whose_seat()}
        <select bind:value={from} required>
          <option value="" disabled>{m.choose_a_player()}</option>
          {#each people as { player, name, presence } (player)}
            <option value={player}>
              {name} ({player === room.lobby.you ? m.you_in_text() : presence && PRESENCES[presence]})
            </option>
          {/each}
        </select>
      </label>
      {#if from === room.lobby.you}
        <p class="problem" role="alert">
          {m.that_is_your_own_seat({ name: to.name })}
        </p>
      {/if}
      <Problem {task} />
      <button class="button primary" disabled={task.busy}>{m.hand_it_over()}</button>
    </form>
  </Dialog>
{/if}
