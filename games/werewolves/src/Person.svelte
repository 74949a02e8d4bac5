<script lang="ts">
  import Picture from "./Picture.svelte";
  import type { Villager } from "./state";
  import { nameAt, sayer, type Moment } from "./wording";

  interface Props {
    moment: Moment;
    villager: Villager;
    /** Whether to draw what only this player knows. */
    showsSecrets: boolean;
    selected: boolean;
    /** Undefined when this person cannot be chosen. */
    onselect?: () => void;
  }

  let { moment, villager, showsSecrets, selected, onselect }: Props = $props();
  const say = $derived(sayer(moment));
  const { seat, fate } = $derived(villager);
  const { shared, own, teams, phase, revealed } = $derived(moment.view);
  const name = $derived(nameAt(moment, seat));
  const isPlaying = $derived(moment.status === "playing");

  const role = $derived.by(() => {
    const known = villager.role ?? (revealed?.teams ?? (showsSecrets ? teams : {}))?.out?.roles[seat];
    if (known || !showsSecrets) return known;
    if (teams?.wolves?.seats.includes(seat) || own?.visions?.[seat]) return "werewolf";
    return seat === moment.seat ? own?.role : undefined;
  });
  const count = (choices: object = {}) => Object.values(choices).filter((choice) => choice === seat).length;
  const marks = $derived(
    phase === "night" ? count(isPlaying ? teams?.wolves?.picks : {}) : count(shared.votes),
  );
  const note = $derived.by(() => {
    const vote = shared.votes[seat];
    if (role && (fate || !isPlaying)) return say(`role.${role}`);
    if (fate) return say(fate === "left" ? "left" : "out");
    if (showsSecrets && own?.visions?.[seat] === false) return say("no_wolf");
    if (role && showsSecrets) return say(`role.${role}`);
    if (vote !== undefined) return `→ ${vote === null ? say("nobody") : nameAt(moment, vote)}`;
    if (moment.away.includes(seat)) return say("away");
    if (shared.ready.includes(seat) && isPlaying) return say("ready");
    return seat === moment.seat ? say("you") : "";
  });
</script>

<button
  class={{ selected, out: fate, lost: seat === shared.lost && phase !== "day", wolf: role === "werewolf" }}
  aria-pressed={onselect && selected}
  disabled={!onselect}
  onclick={onselect}
>
  <span class="face" style:--hue={(seat * 137.5 + 20) % 360} aria-hidden="true">
    {#if role || fate}<Picture name={role ?? "out"} />{:else}{[...name][0]?.toUpperCase()}{/if}
  </span>
  <span class="name">{name}</span>
  <span class="note">{note}</span>
  {#if marks > 0}<span class="marks" aria-label={say("vote_count", { count: marks })}>{marks}</span>{/if}
</button>

<style>
  button {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    place-content: center;
    justify-items: center;
    width: 100%;
    height: 100%;
    padding: 0.35em 0.25em 0.2em;
    border-radius: 0.8em;
    background: var(--tile);
    box-shadow: inset 0 0 0 1px var(--line);
    transition: box-shadow 140ms;
  }
  button:enabled {
    box-shadow: inset 0 0 0 2px var(--line-strong);
  }
  button.selected {
    box-shadow: inset 0 0 0 0.22em var(--accent);
  }
  .face {
    display: grid;
    place-items: center;
    width: 1.8em;
    height: 1.8em;
    border-radius: 50%;
    background: hsl(var(--hue) 55% 78%);
    color: var(--ink);
    font: 700 1.25em / 1 var(--display);
  }
  .wolf .face {
    background: #a8382a;
    color: #fff8ea;
  }
  .out {
    background: none;
  }
  .out:not(.wolf) .face {
    background: #a9a6b5;
  }
  .out .name {
    text-decoration: line-through;
  }
  button.lost {
    box-shadow: inset 0 0 0 0.22em #d9534a;
    animation: fall 700ms ease-out;
  }
  .name,
  .note {
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .name {
    font-size: 0.9em;
    font-weight: 700;
  }
  .note {
    min-height: 1.35em;
    color: var(--muted);
    font-size: 0.75em;
  }
  .marks {
    position: absolute;
    top: 0.3em;
    right: 0.3em;
    min-width: 1.5em;
    border-radius: 1em;
    background: var(--accent);
    color: var(--on-accent);
    font-size: 0.85em;
    font-weight: 700;
    line-height: 1.5em;
  }
  @keyframes fall {
    from {
      transform: scale(1.25) rotate(-4deg);
    }
  }
  /* A phone on its side has room only for rows. */
  @media (max-height: 24rem) {
    button {
      grid-template-columns: auto minmax(0, 1fr);
      justify-items: start;
      gap: 0 0.4em;
      padding: 0.25em 0.4em;
    }
    .face {
      grid-row: span 2;
      align-self: center;
      font-size: 0.95em;
    }
    :global(.crowd) .face {
      display: none;
    }
    :global(.crowd) button {
      grid-template-columns: minmax(0, 1fr);
      justify-items: center;
      min-height: 2.75rem;
    }
    .marks {
      top: -0.35em;
      right: -0.2em;
    }
  }
</style>
