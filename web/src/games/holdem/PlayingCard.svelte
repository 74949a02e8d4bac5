<script lang="ts">
  import { inkOf } from "./preferences.svelte";
  import { suitOf } from "./suits";
  import type { Card } from "./types";
  import { cardName, rankLabel } from "./wording";

  interface Props {
    /** A null card is drawn face down. */
    card: Card | null;
    /** The cards that won the hand. When there are some, all others fade. */
    winning: Card[];
    delayMs?: number;
    /** Whether the next card covers this one's right half. */
    covered?: boolean;
  }

  const { card, winning, delayMs = 0, covered = false }: Props = $props();
  const wins = $derived(card !== null && winning.includes(card));
</script>

{#if card}
  {const suit = $derived(suitOf(card))}
  <svg
    class={["face", { wins, faded: winning.length > 0 && !wins }]}
    style:animation-delay="{delayMs}ms"
    viewBox="0 0 50 70"
    role="img"
    aria-label={cardName(card)}
    fill={inkOf(card)}
  >
    <text
      x={covered ? 2.5 : 4.5}
      y="24"
      letter-spacing="-2.5"
      textLength={covered && card.startsWith("T") ? 21 : undefined}
      lengthAdjust="spacingAndGlyphs"
    >
      {rankLabel(card)}
    </text>
    <path d={suit.path} transform="translate(5 29) scale(0.135)" />
    {#if !covered}<path d={suit.path} transform="translate(18.5 37.5) scale(0.28)" />{/if}
  </svg>
{:else}
  <svg class="back" viewBox="0 0 50 70" aria-hidden="true">
    <rect x="3" y="3" width="44" height="64" rx="3.5" fill="#9c2f2a" />
    <g fill="none" stroke="#f3c98b" stroke-opacity="0.7">
      <rect x="6.5" y="6.5" width="37" height="57" rx="2" />
      <path d="M25 12 39 35 25 58 11 35ZM25 21 33.5 35 25 49 16.5 35Z" />
    </g>
    <path d="M25 29 28.7 35 25 41 21.3 35Z" fill="#f3c98b" />
  </svg>
{/if}

<style>
  svg {
    display: block;
    width: 100%;
    border-radius: 11% / 8%;
    background: linear-gradient(160deg, #fff, #f6f1e6);
    box-shadow:
      0 0 0 0.5px #0005,
      0 2px 5px #0006;
    transition:
      translate var(--slow) var(--ease),
      filter var(--slow);
  }
  text {
    font: 700 26px var(--font-body);
  }
  .face {
    animation: turn-over 380ms var(--ease) backwards;
  }
  .wins {
    translate: 0 var(--lift, -4px);
    box-shadow:
      0 0 0 2px var(--gold),
      0 0 12px var(--gold);
  }
  .faded {
    filter: brightness(0.62);
  }
  @keyframes turn-over {
    from {
      transform: perspective(300px) rotateY(90deg) scale(1.1);
    }
  }
</style>
