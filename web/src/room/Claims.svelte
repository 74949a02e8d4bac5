<script lang="ts">
  import { session } from "../app/session.svelte";
  import { guardNewControls } from "../app/tap-guard";
  import { Task } from "../app/task.svelte";
  import type { LiveRoom } from "./live-room.svelte";

  /** Asks the host about the first person who wants their seat back. */
  let { room }: { room: LiveRoom } = $props();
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
  {#key claimant.player}
    {const change = $derived({ from: holder.player, to: claimant.player })}
    <section aria-label="A request for a seat" {@attach guardNewControls()}>
      <p role="alert">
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
          class="button small"
          disabled={task.busy}
          onclick={() => task.run(() => session.api.decline(room.id, change.to))}
        >
          No
        </button>
        <button
          class="button small primary"
          disabled={task.busy}
          onclick={() => task.run(() => session.api.handOver(room.id, change))}
        >
          Give the seat back
        </button>
      </div>
    </section>
  {/key}
{/if}

<style>
  /* Over the table and not above it, so that nothing moves under a finger. */
  section {
    position: absolute;
    inset: var(--space-2) var(--space-2) auto;
    z-index: 40;
    display: grid;
    gap: var(--space-2);
    max-width: 26rem;
    margin-inline: auto;
    padding: var(--space-3);
    border: 2px solid var(--gold);
    border-radius: var(--radius-md);
    background: var(--surface);
    box-shadow: var(--shadow-lg);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
  .row {
    justify-content: end;
  }
</style>
