<script lang="ts">
  import AccountButton from "../account/AccountButton.svelte";
  import { router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import ThemeToggle from "../widgets/ThemeToggle.svelte";
  import AddBots from "./AddBots.svelte";
  import type { LiveRoom } from "./live-room.svelte";
  import Member from "./Member.svelte";
  import { ownMember } from "./members";

  let { room }: { room: LiveRoom } = $props();
  const { seats, status, joinable, ending, matchmade } = $derived(room.lobby);
  const free = $derived(seats - room.seated.length);
  const line = $derived(
    (room.lobby.waiting ?? []).flatMap((player) => room.spectators.filter((it) => it.player === player)),
  );
  const watchers = $derived(room.spectators.filter((member) => !line.includes(member)));
  const runsGame = $derived(room.lobby.owner || ownMember(room.lobby)?.co_host);
  const leaving = $derived.by(() => {
    if (room.state.seat === null) return "You can come back with the same link.";
    const seat =
      status === "playing" ? "You give up your seat and your place in the game." : "You give up your seat.";
    return room.may("people")
      ? `${seat} Another player becomes the host; if there is none, the room closes.`
      : seat;
  });

  async function leave() {
    await session.api.leave(room.id);
    router.go("/");
  }
</script>

<div class="stack">
  <ul aria-label="Players">
    {#each room.seated as member (member.player)}<Member {room} {member} />{/each}
  </ul>
  {#if joinable && free > 0}
    <div class="free row">
      <p class="muted">{free} free {free === 1 ? "seat" : "seats"}</p>
      {#if status !== "waiting"}<AddBots {room} />{/if}
    </div>
  {/if}
  {#if line.length > 0}
    <div>
      <h3>Waiting for a seat</h3>
      <ul aria-label="Waiting list">
        {#each line as member (member.player)}<Member {room} {member} />{/each}
      </ul>
    </div>
  {/if}
  {#if watchers.length > 0}
    <div>
      <h3>Watching</h3>
      <ul aria-label="Spectators">
        {#each watchers as member (member.player)}<Member {room} {member} />{/each}
      </ul>
    </div>
  {/if}
  {#if room.may("people") && status === "playing"}
    <p class="muted">
      Someone on a new phone? They open the invitation and ask for their seat back, and you confirm it.
    </p>
  {/if}
  {#if room.state.seat !== null && !matchmade && !ending}
    {const verb = $derived(runsGame ? "Host without playing" : "Give up your seat and watch")}
    <Confirm
      class="small"
      question="{verb}?"
      consequence="You give up your seat{status === 'playing'
        ? ' and your place in the game'
        : ''}, and stay in the room{runsGame ? ' with the host’s controls' : ''}."
      verb="Give up the seat"
      action={() => session.api.stand(room.id)}
    >
      {verb}
    </Confirm>
  {/if}
  <div class="exits row">
    {#if status !== "finished"}
      <Confirm
        class="small danger"
        question="Leave the room?"
        consequence={leaving}
        verb="Leave"
        action={leave}
      >
        Leave
      </Confirm>
    {/if}
    {#if room.may("end") && !ending}
      {const verb = $derived(status === "waiting" ? "Close room" : "End game")}
      <Confirm
        class="small danger"
        question="{verb}?"
        consequence="It ends for everyone."
        {verb}
        action={() => session.api.end(room.id)}
      >
        {verb}
      </Confirm>
    {/if}
    <span class="grow"></span>
    {#if status !== "waiting"}<ThemeToggle />{/if}
    <AccountButton />
  </div>
</div>

<style>
  .free,
  .exits {
    flex-wrap: wrap;
  }
  .free {
    justify-content: center;
    padding: var(--space-3);
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius-md);
  }
  .free p {
    width: 100%;
    text-align: center;
  }
  .exits {
    gap: var(--space-1);
    padding-top: var(--space-3);
    border-top: 1px solid var(--border);
  }
</style>
