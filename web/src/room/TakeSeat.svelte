<script lang="ts">
  import type { MemberView } from "@parlor/client";
  import { m } from "#messages";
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
      {m.that_is_hosts_seat_in_about()}
    {:else if lobby.host === player}
      {m.you_are_standing_in_as_host()}
    {:else}
      {m.waiting_for_name_to_give({ name: nameIn(lobby, lobby.host) })}
    {/if}
  </p>
  <button
    class="button small"
    disabled={task.busy}
    onclick={() => task.run(() => session.api.decline(id, player))}
  >
    {m.cancel()}
  </button>
{:else if placeInLine > 0}
  <p class="muted" role="status">
    {placeInLine === 1
      ? m.next_free_seat_is_yours()
      : m.you_are_number_place_in_line({ place_in_line: placeInLine })}
  </p>
  <button class="button small" disabled={task.busy} onclick={() => wait(false)}>{m.stop_waiting()}</button>
{:else if own?.seat === null}
  <p class="muted">{own.co_host ? m.you_are_running_game() : m.you_are_watching()}</p>
  {#if !mayJoin && hasWaitingList}
    <button
      class={["button", own.co_host ? "small" : "primary"]}
      disabled={task.busy}
      onclick={() => wait(true)}
    >
      {m.wait_for_a_seat()}
    </button>
  {/if}
  {#if mayJoin && notice && namesakes.length === 0}
    <Confirm
      class={own.co_host ? "small" : "primary"}
      question={m.take_a_seat_question()}
      consequence={notice}
      verb={m.enter_tournament()}
      action={join}
    >
      {m.take_a_seat()}
    </Confirm>
  {:else if mayJoin || namesakes.length > 0}
    <button
      class={["button", own.co_host ? "small" : "primary"]}
      disabled={task.busy}
      onclick={() => (namesakes.length > 0 ? (asking = true) : task.run(join))}
    >
      {mayJoin ? m.take_a_seat() : m.get_your_seat_back()}
    </button>
  {/if}
{/if}

{#if asking}
  <Reclaim
    candidates={namesakes}
    claim={({ player }: MemberView) => session.api.claim(id, { player })}
    otherwise={mayJoin ? { label: m.no_take_new_seat(), enter: join } : undefined}
    onclose={() => (asking = false)}
  />
{/if}
