<script lang="ts">
  import { catalog } from "../app/catalog.svelte";

  let { game, size }: { game: string; size: string } = $props();
  const card = $derived(catalog.card(game));
  const icon = $derived(catalog.summary(game)?.icon);
</script>

<span style:--size={size} aria-hidden="true">
  {#if icon?.startsWith("/")}<img src={icon} alt="" />{:else if icon}{icon}{:else}<card.Icon />{/if}
</span>

<style>
  span {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--size);
    height: var(--size);
    border-radius: 26%;
    background: radial-gradient(circle at 50% 25%, var(--felt), var(--felt-edge));
    color: var(--on-felt);
    font-size: calc(var(--size) * 0.55);
    line-height: 1;
    overflow: hidden;
  }
  img,
  span > :global(svg) {
    width: 80%;
    height: 80%;
  }
</style>
