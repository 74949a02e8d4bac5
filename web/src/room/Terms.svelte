<script lang="ts">
  import type { RoomLobby } from "@parlor/client";
  import { catalog } from "../app/catalog.svelte";

  let { lobby }: { lobby: RoomLobby } = $props();
  const game = $derived(lobby.game);
  // The room itself reports a table that does not load.
  const loading = $derived(catalog.load(game).catch(() => undefined));
</script>

<ul class="row" aria-label="Game options">
  {#await loading then module}
    {#each module?.describe(lobby.options) ?? [] as phrase (phrase)}<li class="tag">{phrase}</li>{/each}
  {/await}
  <li class="tag">{lobby.listed ? "Open to everyone" : "Private"}</li>
</ul>

<style>
  ul {
    flex-wrap: wrap;
    justify-content: center;
    gap: var(--space-1);
  }
</style>
