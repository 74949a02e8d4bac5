<script lang="ts">
  import { suits } from "./suits";

  const fan = [
    { suit: suits.h, place: "translate(7 15) rotate(-12 15 21)" },
    { suit: suits.s, place: "translate(26 9) rotate(10 15 21)" },
  ];
</script>

<svg viewBox="0 0 64 64" aria-hidden="true">
  {#each fan as { suit, place } (place)}
    <g transform={place}>
      <rect width="31" height="43" rx="4" fill="#fffdf8" stroke="#0004" />
      <path d={suit.path} fill={suit.colour} transform="translate(5.5 11.5) scale(0.2)" />
    </g>
  {/each}
</svg>
