<script lang="ts">
  import type { MemberView } from "@parlor/client";
  import { session } from "../app/session.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import Icon from "../widgets/Icon.svelte";
  import HandOver from "./HandOver.svelte";
  import type { LiveRoom } from "./live-room.svelte";

  let { room, member }: { room: LiveRoom; member: MemberView } = $props();
  const { player, name, bot, seat, presence, expected, co_host } = $derived(member);
  const { you, host, status, standing_in, matchmade, listed, owner } = $derived(room.lobby);
  const notes = $derived(
    [
      player === you && "you",
      player === host && !(matchmade && status !== "waiting") && (standing_in ? "host for now" : "host"),
      player !== host && co_host && "co-host",
      bot && `${bot} bot`,
      status !== "finished" && !bot && (expected ? "not back yet" : presence),
    ].filter(Boolean),
  );
  const consequence = $derived.by(() => {
    if (bot) return "Its seat becomes free.";
    if (expected) return "Their place becomes free. They can still come in later.";
    const exception = standing_in ? " Only the room’s own host could come back." : "";
    const open = listed ? " The room is open to anyone, so lock it to keep them out under another name." : "";
    return `They cannot come back, and the room gets a new link and code.${open}${exception}`;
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
        label={co_host ? `Drop ${name} as co-host` : `Make ${name} a co-host`}
        question={co_host ? `Drop ${name} as co-host?` : `Make ${name} a co-host?`}
        consequence={co_host
          ? "They stay in the room."
          : "They can do all that you can, except remove you or name other co-hosts."}
        verb={co_host ? "Drop" : "Make co-host"}
        action={() => session.api.nameCoHost(room.id, { player, co_host: !co_host })}
      >
        <Icon name="star" />
      </Confirm>
    {/if}
    {#if seat === null && !member.screen}<HandOver {room} to={member} />{/if}
    <Confirm
      class="quiet icon"
      label="Remove {name}"
      question="Remove {name}?"
      {consequence}
      verb="Remove"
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
