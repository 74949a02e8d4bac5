<script lang="ts">
  const HEXES = [
    { x: -19, y: -26, fill: "#5f9e62" },
    { x: -19, y: 26, fill: "#6db3dd" },
    { x: 26, y: 0, fill: "#ecd08a" },
  ];
</script>

<svg viewBox="-52 -58 112 116" stroke="#2b1e18" stroke-width="2.5" stroke-linejoin="round">
  {#each HEXES as { x, y, fill } (fill)}
    <path d="M{x + 30} {y}l-15 26h-30l-15-26 15-26h30z" {fill} />
  {/each}
  <path d="M-19-43l12 24h-9v7h-6v-7h-9z" fill="#24562f" stroke="none" />
  <path d="M-35 21q4-6 8 0t8 0 8 0 8 0M-35 33q4-6 8 0t8 0 8 0 8 0" fill="none" stroke="#fff" />
  <path d="M18-7a8 8 0 1 1 12 7q-4 2-4 6m0 8v1" fill="none" stroke-width="5" stroke-linecap="round" />
</svg>
