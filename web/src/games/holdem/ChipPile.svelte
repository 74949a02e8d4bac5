<script lang="ts">
  import { pile } from "./pile";

  const { amount, most = 3 }: { amount: number; most?: number } = $props();
</script>

<svg viewBox="0 0 20 16" aria-hidden="true">
  {#each pile(amount, most) as colour, level (level)}
    <g transform="translate(10 {7 - level * 2.8})" fill={colour}>
      <path d="M-9.5 0v2.8a9.5 5.6 0 0 0 19 0V0Z" stroke="#0009" stroke-width="0.6" />
      <path d="M-9.5 1.4a9.5 5.6 0 0 0 19 0" class="spots" stroke-width="2" />
      <ellipse rx="9.5" ry="5.6" stroke="#0006" stroke-width="0.5" />
      <ellipse rx="8.2" ry="4.6" class="spots" stroke-width="1.6" />
      <ellipse rx="4.8" ry="2.6" fill="#fff4" />
    </g>
  {/each}
</svg>

<style>
  svg {
    flex: none;
    width: 1.4em;
    overflow: visible;
    filter: drop-shadow(0 1px 1px #0007);
  }
  .spots {
    fill: none;
    stroke: #fffdf4;
    stroke-dasharray: 2.6 4.2;
  }
</style>
