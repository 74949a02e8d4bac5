<script lang="ts">
  import type { RoomLobby } from "@parlor/client";
  import { catalog } from "../app/catalog.svelte";

  let { lobby }: { lobby: RoomLobby } = $props();
  const game = $derived(lobby.game);
  // The room itself reports a table that does not load.
  const loading = $derived(catalog.load(game).catch(() => undefined));
</script>

<ul class="row" aria-label="Game options">
  {#if lobby.forked}<li class="tag">Plays on from an earlier game</li>{/if}
  {#if lobby.club}<li class="tag">Counts in the club</li>{/if}
  {#await loading then module}
    {#each module?.describe(lobby.current_options ?? lobby.options, lobby) ?? [] as term, index (index)}
      {#if typeof term === "string"}<li class="tag">{term}</li>{:else}<li class="warning">
          {term.warning}
        </li>{/if}
    {/each}
  {/await}
  <li class="tag">
    {lobby.locked ? "Locked" : lobby.listed || lobby.matchmade ? "Open to everyone" : "Private"}
  </li>
</ul>

<style>
  ul {
    flex-wrap: wrap;
    justify-content: center;
    gap: var(--space-1);
  }
  .warning {
    width: 100%;
  }
</style>
