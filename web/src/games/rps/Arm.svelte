<script lang="ts">
  import HandShape from "./HandShape.svelte";
  import type { Hand } from "./types";

  interface Props {
    /** This is null until the hand is thrown, and while it is hidden from the viewer. */
    hand: Hand | null;
    pose: "waiting" | "shaking" | "won" | "lost" | "still";
    mirrored: boolean;
  }

  let { hand, pose, mirrored }: Props = $props();
</script>

<svg viewBox="0 0 175 150" class={{ mirrored }} aria-hidden="true">
  <g class={pose}>
    <g transform="translate(160 15) rotate(90)"><HandShape hand={hand ?? "rock"} sleeve={600} /></g>
  </g>
</svg>

<style>
  svg {
    width: 100%;
    height: 100%;
    min-height: 0;
    overflow: visible;
    filter: drop-shadow(0 10px 6px #0005);
  }
  .mirrored {
    transform: scaleX(-1);
  }
  svg > g {
    transform-origin: -30px 75px;
    transition: transform var(--slow) var(--ease);
  }
  .waiting {
    animation: sway 1.4s ease-in-out infinite alternate;
  }
  .shaking {
    animation: shake 240ms ease-in-out infinite;
  }
  .won {
    transform: scale(1.1);
  }
  .lost {
    transform: rotate(9deg) scale(0.86);
  }

  @keyframes sway {
    to {
      transform: rotate(-4deg);
    }
  }
  @keyframes shake {
    50% {
      transform: rotate(-16deg);
    }
  }
</style>
