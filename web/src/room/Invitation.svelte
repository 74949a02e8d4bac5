<script lang="ts">
  import { ParlorError, type MemberView, type RoomLobby } from "@parlor/client";
  import { m } from "#messages";
  import { list } from "../app/formats";
  import NameField from "../account/NameField.svelte";
  import { catalog } from "../app/catalog.svelte";
  import { router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { guardNewControls } from "../app/tap-guard";
  import { Task } from "../app/task.svelte";
  import { playWithAnyone } from "../home/match";
  import Deferred from "../widgets/Deferred.svelte";
  import GameIcon from "../widgets/GameIcon.svelte";
  import Page from "../widgets/Page.svelte";
  import Problem from "../widgets/Problem.svelte";
  import { waysToSit } from "./entry.svelte";
  import { claimable, nameIn, ownMember, plainName } from "./members";

  import Terms from "./Terms.svelte";

  /** `onchange` says that `lobby` is out of date: the user is in, or the last seat has gone. */
  let { id, lobby, onchange }: { id: string; lobby: RoomLobby; onchange: () => void } = $props();

  const DISPLACED = {
    seat_taken: m.you_were_away_for_while(),
    new_device: m.your_seat_has_moved_to_another(),
    absent: m.you_were_away_so_others(),
  };

  let name = $state("");
  /** Set while the user is asked whether they already have a seat. `way` is what they had chosen. */
  let asking = $state.raw<{ candidates: MemberView[]; way?: Way }>();
  const task = new Task();
  const names = $derived(lobby.members.filter(({ seat }) => seat !== null).map(({ name }) => name));
  const over = $derived(lobby.status === "finished");
  const displaced = $derived(ownMember(lobby)?.displaced);
  const { namesakes, away } = $derived(claimable(lobby, session.user?.name ?? name));
  const ways = waysToSit(() => lobby);
  const { mayJoin, hasWaitingList, notice } = $derived(ways());
  const needsNewTeam = $derived(displaced === "seat_taken" && !mayJoin);
  const mayWait = $derived(hasWaitingList && !needsNewTeam);

  type Way = "join" | "watch" | "wait";

  async function enter(ask: () => Promise<unknown>, asName = name) {
    await session.identify(asName, router.invitation);
    try {
      await ask();
      onchange();
    } catch (error) {
      if (error instanceof ParlorError && error.status === 409) onchange();
      throw error;
    }
  }

  const enterBy = (way: Way) =>
    enter(async () => {
      await session.api[way === "join" ? "join" : "watch"](id, router.invite);
      if (way === "wait") await session.api.wait(id);
    });
  const claim = (member: MemberView) =>
    enter(() => session.api.claim(id, { invite: router.invite, player: member.player }), plainName(member));

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    const way = (event.submitter?.getAttribute("value") ?? "join") as Way;
    if (namesakes.length > 0 && (way === "join" || !mayJoin)) asking = { candidates: namesakes, way };
    else void task.run(() => enterBy(way), event.target as Element);
  }
</script>

<Page title={m.join_title({ title: catalog.title(lobby) })} narrow>
  <form class="panel stack" {onsubmit} {@attach displaced && guardNewControls()}>
    <div class="about">
      <GameIcon game={lobby.game} size="5rem" />
      {#if !displaced}<p class="muted">{m.name_invites_you_to({ name: nameIn(lobby, lobby.host) })}</p>{/if}
      <h1>{catalog.title(lobby)}</h1>
      <Terms {lobby} />
      {#if names.length > 0}<p class="muted">{m.at_the_table_names({ names: list(names) })}</p>{/if}
      {#if displaced}<strong role="alert">{DISPLACED[displaced]}</strong>{/if}
      {#if over}
        <strong>{m.this_game_is_over()}</strong>
      {:else if !mayJoin && !displaced}
        <strong>
          {names.length >= lobby.seats && (hasWaitingList || lobby.status === "waiting")
            ? m.every_seat_is_taken()
            : m.the_game_has_started()}
          {m.you_can_still_watch()}
        </strong>
      {/if}
      {#if notice}<strong>{notice}</strong>{/if}
    </div>
    <div class="ways">
      <NameField bind:name />
      <Problem {task} />
      {#if mayJoin}
        <button class="button primary" value="join" disabled={task.busy}>{m.take_a_seat()}</button>
        <button class="button quiet" value="watch" disabled={task.busy}>{m.watch_instead()}</button>
      {:else}
        {#if needsNewTeam}
          <button
            type="button"
            class="button primary"
            disabled={task.busy}
            onclick={() => task.run(() => playWithAnyone(lobby.game, name))}
          >
            {m.find_a_new_team()}
          </button>
        {/if}
        {#if mayWait}
          <button class="button primary" value="wait" disabled={task.busy}>{m.wait_for_a_seat()}</button>
        {/if}
        <button
          class={["button", needsNewTeam || mayWait ? "quiet" : "primary"]}
          value="watch"
          disabled={task.busy}
        >
          {over ? m.see_the_result() : m.watch()}
        </button>
      {/if}
      {#if away.length > 0 && displaced !== "seat_taken"}
        <button type="button" class="button quiet small" onclick={() => (asking = { candidates: away })}>
          {m.new_phone_get_your_seat()}
        </button>
      {/if}
    </div>
  </form>
</Page>

{#if asking}
  {const { candidates, way } = $derived(asking)}
  {const label = $derived(way === "watch" ? m.no_just_watch() : m.no_take_new_seat())}
  <Deferred
    load={() => import("./Reclaim.svelte")}
    props={{
      candidates,
      claim,
      otherwise: way && { label, enter: () => enterBy(way) },
      onclose: () => (asking = undefined),
    }}
  />
{/if}

<style>
  form {
    margin-top: 2.5rem;
    box-shadow: var(--shadow-lg);
  }
  .about,
  .ways {
    display: grid;
    gap: var(--space-2);
  }
  .about {
    justify-items: center;
    margin-top: -3.5rem;
    overflow-wrap: anywhere;
    text-align: center;
  }

  /* On a phone held sideways, the form for joining is beside the description. */
  @media (max-height: 30rem) and (min-width: 36rem) {
    form {
      align-self: center;
      justify-self: center;
      grid-template-columns: repeat(2, minmax(0, 1fr));
      align-items: center;
      width: min(44rem, 100vw - 2 * var(--space-4));
      margin-top: 0;
    }
    .about {
      margin-top: 0;
    }
    .about > :global(:first-child) {
      display: none;
    }
  }
</style>
