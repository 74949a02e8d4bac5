<script lang="ts">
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
    <button class="button small primary" onclick={() => (opened = claimant.player)}>Seat request</button>
  </div>
  {#if opened === claimant.player}
    <Dialog title="A request for a seat" onclose={() => (opened = undefined)}>
      <p>
        {#if claimant.player === you}
          No player is here to confirm it, so you can take <strong>{holder.name}</strong>’s seat back
          yourself.
        {:else if holder.player === you}
          Someone on another device says that they are <strong>you</strong>. They would get your seat, your
          secrets and the host’s role.
        {:else}
          Is this <strong>{holder.name}</strong> on a new phone? Someone asks for that seat, and would see its
          secrets.
          {#if holder.presence === "here"}<strong>The old device still seems to be connected.</strong>{/if}
        {/if}
      </p>
      <div class="row">
        <button
          class="button"
          disabled={task.busy}
          onclick={() => answer(() => session.api.decline(room.id, change.to))}
        >
          No
        </button>
        <button
          class="button primary"
          disabled={task.busy}
          onclick={() => answer(() => session.api.handOver(room.id, change))}
        >
          Give the seat back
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
