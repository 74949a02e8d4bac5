<script lang="ts">
  import type { MemberView } from "@parlor/client";
  import { m } from "#messages";
  import { session } from "../app/session.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import Deferred from "../widgets/Deferred.svelte";
  import Icon from "../widgets/Icon.svelte";

  import type { LiveRoom } from "./live-room.svelte";
  import { botKind, PRESENCES } from "./members";

  let { room, member }: { room: LiveRoom; member: MemberView } = $props();
  const { player, name, bot, seat, presence, expected, co_host } = $derived(member);
  const { you, host, status, standing_in, matchmade, listed, owner } = $derived(room.lobby);
  const notes = $derived(
    [
      player === you && m.you_in_text(),
      player === host && !(matchmade && status !== "waiting") && (standing_in ? m.host_for_now() : m.host()),
      player !== host && co_host && m.co_host(),
      bot && m.kind_bot({ kind: botKind(bot) }),
      status !== "finished" && !bot && (expected ? m.not_back_yet() : presence && PRESENCES[presence]),
    ].filter(Boolean),
  );
  const consequence = $derived.by(() => {
    if (bot) return m.its_seat_becomes_free();
    if (expected) return m.their_place_becomes_free_they();
    return [
      m.they_cannot_come_back_and_room(),
      listed && m.room_is_open_to_anyone(),
      standing_in && m.only_rooms_own_host_could(),
    ]
      .filter(Boolean)
      .join(" ");
  });
</script>

<li class="row">
  <span
    class={["avatar", status !== "finished" && presence]}
    style:--hue={20 + player * 137}
    aria-hidden="true"
  >
    {#if bot}<Icon name="bot" />{:else}{[...name][0]?.toUpperCase()}{/if}
  </span>
  <div class="grow">
    <p class="name"><strong>{name}</strong></p>
    <p class="muted">{notes.join(" · ")}</p>
  </div>
  {#if room.may(bot ? "bots" : "people") && player !== you && player !== host && status !== "finished"}
    {#if owner && !bot && !member.screen}
      <Confirm
        class={co_host ? "quiet icon chosen" : "quiet icon"}
        label={co_host ? m.drop_name_as_co_host({ name }) : m.make_name_co_host({ name })}
        question={co_host
          ? m.drop_name_as_co_host_question({ name })
          : m.make_name_co_host_question({ name })}
        consequence={co_host ? m.they_stay_in_room() : m.they_can_do_all_that_you_can_except()}
        verb={co_host ? m.drop() : m.make_co_host()}
        action={() => session.api.nameCoHost(room.id, { player, co_host: !co_host })}
      >
        <Icon name="star" />
      </Confirm>
    {/if}
    {#if seat === null && !member.screen}<Deferred
        load={() => import("./HandOver.svelte")}
        props={{ room, to: member }}
      />{/if}
    <Confirm
      class="quiet icon"
      label={m.remove_name({ name })}
      question={m.remove_name_question({ name })}
      {consequence}
      verb={m.remove()}
      action={() => session.api.remove(room.id, player, { renew: true })}
    >
      <Icon name="close" />
    </Confirm>
  {/if}
</li>

<style>
  li > :global(.chosen svg) {
    color: var(--accent);
    fill: currentColor;
  }
  li {
    min-height: 3.1rem;
    line-height: 1.3;
    animation: rise var(--slow) var(--ease);
  }
  .name {
    overflow: hidden;
    overflow-wrap: anywhere;
  }
  .avatar {
    position: relative;
    display: grid;
    flex: none;
    place-items: center;
    width: 2.5rem;
    height: 2.5rem;
    margin-right: var(--space-1);
    border-radius: 50%;
    background: hsl(var(--hue) 42% 32%);
    color: var(--on-felt);
    font-weight: 700;
  }
  .here::after,
  .away::after {
    position: absolute;
    right: -2px;
    bottom: -2px;
    width: 0.9rem;
    height: 0.9rem;
    border: 2px solid var(--surface);
    border-radius: 50%;
    background: var(--good);
    content: "";
  }
  .away::after {
    background: var(--border-strong);
  }
</style>
