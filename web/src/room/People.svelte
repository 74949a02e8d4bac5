<script lang="ts">
  import { m } from "#messages";
  import AccountButton from "../account/AccountButton.svelte";
  import { router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import LanguageChoice from "../widgets/LanguageChoice.svelte";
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
  const givingUp = $derived(
    status === "playing" ? m.you_give_up_your_seat() : m.you_give_up_your_seat_sentence(),
  );
  const leaving = $derived.by(() => {
    if (room.state.seat === null) return m.you_can_come_back_with_same();

    return room.may("people") ? `${givingUp} ${m.another_player_becomes_host_if_there()}` : givingUp;
  });

  async function leave() {
    await session.api.leave(room.id);
    router.go("/");
  }
</script>

<div class="stack">
  <ul aria-label={m.players()}>
    {#each room.seated as member (member.player)}<Member {room} {member} />{/each}
  </ul>
  {#if joinable && free > 0}
    <div class="free row">
      <p class="muted">{m.count_free_seats({ count: free })}</p>
      {#if status !== "waiting"}<AddBots {room} />{/if}
    </div>
  {/if}
  {#if line.length > 0}
    <div>
      <h3>{m.waiting_for_a_seat()}</h3>
      <ul aria-label={m.waiting_list()}>
        {#each line as member (member.player)}<Member {room} {member} />{/each}
      </ul>
    </div>
  {/if}
  {#if watchers.length > 0}
    <div>
      <h3>{m.watching()}</h3>
      <ul aria-label={m.spectators()}>
        {#each watchers as member (member.player)}<Member {room} {member} />{/each}
      </ul>
    </div>
  {/if}
  {#if room.may("people") && status === "playing"}
    <p class="muted">
      {m.someone_on_new_phone_they()}
    </p>
  {/if}
  {#if room.state.seat !== null && !matchmade && !ending}
    {const verb = $derived(runsGame ? m.host_without_playing() : m.give_up_your_seat_and_watch())}
    <Confirm
      class="small"
      question={m.as_question({ verb })}
      consequence="{givingUp} {runsGame ? m.you_stay_in_room_with_hosts() : m.you_stay_in_room()}"
      verb={m.give_up_the_seat()}
      action={() => session.api.stand(room.id)}
    >
      {verb}
    </Confirm>
  {/if}
  <div class="exits row">
    {#if status !== "finished"}
      <Confirm
        class="small danger"
        question={m.leave_the_room()}
        consequence={leaving}
        verb={m.leave()}
        action={leave}
      >
        {m.leave()}
      </Confirm>
    {/if}
    {#if room.may("end") && !ending}
      {const verb = $derived(status === "waiting" ? m.close_room() : m.end_game())}
      <Confirm
        class="small danger"
        question={m.as_question({ verb })}
        consequence={m.it_ends_for_everyone()}
        {verb}
        action={() => session.api.end(room.id)}
      >
        {verb}
      </Confirm>
    {/if}
    <span class="grow"></span>
    {#if status !== "waiting"}<LanguageChoice /><ThemeToggle />{/if}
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
