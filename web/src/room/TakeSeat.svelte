<script lang="ts">
  import type { MemberView } from "@parlor/client";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import { waysToSit } from "./entry.svelte";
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
  const ways = waysToSit(() => lobby);
  const { mayJoin, hasWaitingList, notice } = $derived(ways());
  const join = () => session.api.join(id);
  const wait = (waiting: boolean) => task.run(() => session.api.wait(id, waiting));
  const placeInLine = $derived(own ? (lobby.waiting?.indexOf(own.player) ?? -1) + 1 : 0);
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
{:else if placeInLine > 0}
  <p class="muted" role="status">
    {placeInLine === 1
      ? "The next free seat is yours."
      : `You are number ${placeInLine} on the waiting list.`}
  </p>
  <button class="button small" disabled={task.busy} onclick={() => wait(false)}>Stop waiting</button>
{:else if own?.seat === null}
  <p class="muted">{own.co_host ? "You are running the game." : "You are watching."}</p>
  {#if !mayJoin && hasWaitingList}
    <button
      class={["button", own.co_host ? "small" : "primary"]}
      disabled={task.busy}
      onclick={() => wait(true)}
    >
      Wait for a seat
    </button>
  {/if}
  {#if mayJoin && notice && namesakes.length === 0}
    <Confirm
      class={own.co_host ? "small" : "primary"}
      question="Take a seat?"
      consequence={notice}
      verb="Enter"
      action={join}
    >
      Take a seat
    </Confirm>
  {:else if mayJoin || namesakes.length > 0}
    <button
      class={["button", own.co_host ? "small" : "primary"]}
      disabled={task.busy}
      onclick={() => (namesakes.length > 0 ? (asking = true) : task.run(join))}
    >
      {mayJoin ? "Take a seat" : "Get your seat back"}
    </button>
  {/if}
{/if}

{#if asking}
  <Reclaim
    candidates={namesakes}
    claim={({ player }: MemberView) => session.api.claim(id, { player })}
    otherwise={mayJoin ? { label: "No, take a new seat", enter: join } : undefined}
    onclose={() => (asking = false)}
  />
{/if}
