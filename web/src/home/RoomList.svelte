<script lang="ts">
  import type { ListedRoom } from "@parlor/client";
  import { catalog } from "../app/catalog.svelte";
  import { roomPath } from "../app/router.svelte";
  import GameIcon from "../widgets/GameIcon.svelte";

  let { title, rooms, mine = false }: { title: string; rooms: ListedRoom[]; mine?: boolean } = $props();
</script>

{#if rooms.length > 0}
  <section class="stack" aria-label={title}>
    <h2>{title}</h2>
    <ul class="panel">
      {#each rooms as room (room.id)}
        <li>
          <a class="row" href={roomPath(room)}>
            <GameIcon game={room.game} size="2.75rem" />
            <div class="grow">
              <p class="truncate"><strong>{catalog.name(room.game)}</strong></p>
              <p class="muted truncate">{room.players}/{room.seats} · {room.status} · {room.host}</p>
            </div>
            <span class="button small">{mine ? "Return" : room.joinable ? "Join" : "Watch"}</span>
          </a>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  ul {
    padding: 0 var(--space-3);
  }
  li + li {
    border-top: 1px solid var(--border);
  }
  a {
    gap: var(--space-3);
    padding-block: var(--space-3);
    color: inherit;
    text-decoration: none;
  }
</style>
