<script lang="ts">
  import { m } from "#messages";
  import HowToPlay from "./HowToPlay.svelte";
  import type { LiveRoom } from "./live-room.svelte";

  let { room }: { room: LiveRoom } = $props();
</script>

<HowToPlay game={room.lobby.game} open={room.story.length === 0} />
{#if room.story.length > 0}
  <section aria-label={m.log()}>
    <h3>{m.what_has_happened_latest_first()}</h3>
    <ol>
      {#each room.story.toReversed() as { key, text } (key)}<li>{text}</li>{/each}
    </ol>
  </section>
{/if}

<style>
  li {
    padding-block: var(--space-1);
    border-bottom: 1px solid var(--border);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
</style>
