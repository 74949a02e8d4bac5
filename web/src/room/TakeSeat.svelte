<script lang="ts">
  import type { MemberView } from "@parlor/client";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import type { LiveRoom } from "./live-room.svelte";
  import { claimable, nameIn, ownMember } from "./members";
  import Reclaim from "./Reclaim.svelte";

  /** What a spectator can do to get a seat. */
  let { room }: { room: LiveRoom } = $props();
  let asking = $state(false);
  const task = new Task({ toast: true });
  const { id, lobby } = $derived(room);
  const own = $derived(ownMember(lobby));
  const { namesakes } = $derived(claimable(lobby, session.user?.name ?? ""));
  const join = () => session.api.join(id);
</script>

{#if own?.claims !== undefined}
  {const { player } = $derived(own)}
  <p class="muted" role="status">
    {#if lobby.host === own.claims}
      That is the host’s seat. In about a minute, someone who is here can give it back.
    {:else if lobby.host === player}
      You are standing in as host. Open the seat request at the top.
    {:else}
      Waiting for {nameIn(lobby, lobby.host)} to give you your seat back.
    {/if}
  </p>
  <button
    class="button small"
    disabled={task.busy}
    onclick={() => task.run(() => session.api.decline(id, player))}
  >
    Cancel
  </button>
{:else if own?.seat === null}
  <p class="muted">You are watching.</p>
  {#if lobby.joinable || namesakes.length > 0}
    <button
      class="button primary"
      disabled={task.busy}
      onclick={() => (namesakes.length > 0 ? (asking = true) : task.run(join))}
    >
      {lobby.joinable ? "Take a seat" : "Get your seat back"}
    </button>
  {/if}
{/if}

{#if asking}
  <Reclaim
    candidates={namesakes}
    claim={({ player }: MemberView) => session.api.claim(id, { player })}
    otherwise={lobby.joinable ? { label: "No, take a new seat", enter: join } : undefined}
    onclose={() => (asking = false)}
  />
{/if}
