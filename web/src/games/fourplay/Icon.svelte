<script lang="ts">
  const LETTERS = [..."WORD"];
</script>

<svg viewBox="-8 -8 116 116">
  {#each LETTERS as letter, index (letter)}
    <g transform="translate({(index % 2) * 52} {Math.floor(index / 2) * 52})">
      <rect width="48" height="48" rx="10" fill={index === 1 ? "var(--gold)" : "var(--on-felt)"} />
      <text x="24" y="35">{letter}</text>
    </g>
  {/each}
</svg>

<style>
  text {
    fill: var(--on-gold);
    font: 800 30px var(--font-body);
    text-anchor: middle;
  }
</style>
