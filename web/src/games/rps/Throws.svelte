<script lang="ts">
  import { m } from "#messages";
  import HandShape from "./HandShape.svelte";
  import type { Hand } from "./types";

  let { offered, chosen, onthrow }: { offered: Hand[]; chosen: Hand | null; onthrow: (hand: Hand) => void } =
    $props();

  const THROWS = [
    { hand: "rock", name: m.rps_rock(), key: "R" },
    { hand: "paper", name: m.rps_paper(), key: "P" },
    { hand: "scissors", name: m.rps_scissors(), key: "S" },
  ] as const;

  function onkeydown(event: KeyboardEvent) {
    const elsewhere =
      event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    if (elsewhere || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const hand = THROWS.find(({ key }) => key === event.key.toUpperCase())?.hand;
    if (hand && offered.includes(hand)) onthrow(hand);
  }
</script>

<svelte:window {onkeydown} />

<div role="group" aria-label={m.rps_your_throw()}>
  {#each THROWS as { hand, name, key } (hand)}
    {const open = $derived(offered.includes(hand))}
    <!-- This avoids `disabled`, which would drop the keyboard's focus after every throw. -->
    <button
      class="button"
      aria-disabled={!open}
      aria-pressed={chosen === hand}
      aria-keyshortcuts={key}
      onclick={() => open && onthrow(hand)}
    >
      <svg viewBox="0 0 120 160" aria-hidden="true"><HandShape {hand} /></svg>
      <span>{name} <kbd aria-hidden="true">{key}</kbd></span>
    </button>
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 10rem));
    justify-content: center;
    gap: var(--space-2);
  }
  button {
    flex-direction: column;
    padding: var(--space-2) 0 var(--space-3);
    border-radius: var(--radius-lg);
    box-shadow: var(--shadow-sm);
  }
  [aria-pressed="true"] {
    background: var(--accent-soft);
    box-shadow: 0 0 0 3px var(--accent);
  }
  [aria-disabled="true"][aria-pressed="false"] {
    opacity: 0.5;
    cursor: default;
  }
  svg {
    height: clamp(2rem, 11dvh, 5.5rem);
  }

  @media (max-height: 30rem) and (orientation: landscape) {
    div {
      grid-template-columns: 7rem;
    }
    button {
      gap: 0;
      padding-block: 0;
    }
  }
  @media (hover: none), (max-width: 30rem) {
    kbd {
      display: none;
    }
  }
</style>
