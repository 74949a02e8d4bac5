<script lang="ts">
  import { m } from "#messages";
  import { mark } from "../app/formats";
  import Marked from "../widgets/Marked.svelte";
  import { session } from "../app/session.svelte";
  import { guardNewControls } from "../app/tap-guard";
  import { Task } from "../app/task.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import type { LiveRoom } from "./live-room.svelte";

  /**
   * Asks the host about the first person who wants their seat back. Its button is in the header, so that it
   * does not cover the table.
   */
  let { room }: { room: LiveRoom } = $props();
  /** The claimant whose request the host has opened. */
  let opened = $state<number>();
  const task = new Task({ toast: true });
  const { members, you, listed, standing_in } = $derived(room.lobby);
  const claimant = $derived(
    members.find(
      ({ claims, player }) => claims !== undefined && (player !== you || (standing_in && !listed)),
    ),
  );
  const holder = $derived(members.find(({ player }) => player === claimant?.claims));
</script>

{#if room.may("people") && claimant && holder}
  {const change = $derived({ from: holder.player, to: claimant.player })}
  {const answer = (send: () => Promise<unknown>) => task.run(() => send().then(() => (opened = undefined)))}
  <div role="alert" {@attach guardNewControls()}>
    <button class="button small primary" onclick={() => (opened = claimant.player)}>
      {m.seat_request()}
    </button>
  </div>
  {#if opened === claimant.player}
    <Dialog title={m.request_for_seat()} onclose={() => (opened = undefined)}>
      <p>
        {#if claimant.player === you}
          <Marked text={m.no_player_is_here_to_confirm({ name: mark(holder.name) })} />
        {:else if holder.player === you}
          {m.someone_on_another_device_says()}
        {:else}
          <Marked text={m.is_this_name_on_new({ name: mark(holder.name) })} />
          {#if holder.presence === "here"}<strong>{m.old_device_still_seems_to_be_connected()}</strong>{/if}
        {/if}
      </p>
      <div class="row">
        <button
          class="button"
          disabled={task.busy}
          onclick={() => answer(() => session.api.decline(room.id, change.to))}
        >
          {m.no()}
        </button>
        <button
          class="button primary"
          disabled={task.busy}
          onclick={() => answer(() => session.api.handOver(room.id, change))}
        >
          {m.give_the_seat_back()}
        </button>
      </div>
    </Dialog>
  {/if}
{/if}

<style>
  [role="alert"] button {
    padding-inline: var(--space-2);
    white-space: nowrap;
  }
  p {
    overflow-wrap: anywhere;
  }
  .row {
    justify-content: end;
  }
</style>
