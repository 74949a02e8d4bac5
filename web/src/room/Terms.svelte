<script lang="ts">
  import type { RoomLobby } from "@parlor/client";
  import { m } from "#messages";
  import { catalog } from "../app/catalog.svelte";

  let { lobby }: { lobby: RoomLobby } = $props();
  const game = $derived(lobby.game);
  // The room itself reports a table that does not load.
  const loading = $derived(catalog.load(game).catch(() => undefined));
</script>

<ul class="row" aria-label={m.game_options()}>
  {#if lobby.forked}<li class="tag">{m.plays_on_from_earlier_game()}</li>{/if}
  {#if lobby.club}<li class="tag">{m.counts_in_the_club()}</li>{/if}
  {#await loading then module}
    {#each module?.describe(lobby.current_options ?? lobby.options, lobby) ?? [] as term, index (index)}
      {#if typeof term === "string"}<li class="tag">{term}</li>{:else}<li class="warning">
          {term.warning}
        </li>{/if}
    {/each}
  {/await}
  <li class="tag">
    {lobby.locked ? m.locked() : lobby.listed || lobby.matchmade ? m.open_to_everyone() : m.private_label()}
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
