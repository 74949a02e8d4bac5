<script lang="ts">
  import type { ListedRoom, OwnRoom } from "@parlor/client";
  import type { Snippet } from "svelte";
  import { catalog } from "../app/catalog.svelte";
  import { roomPath } from "../app/router.svelte";
  import GameIcon from "../widgets/GameIcon.svelte";

  let { title, rooms, children }: { title: string; rooms: (ListedRoom | OwnRoom)[]; children?: Snippet } =
    $props();
</script>

{#if rooms.length > 0}
  <section class="stack" aria-label={title}>
    <h2>{title}</h2>
    <ul class="panel">
      {#each rooms as room (room.id)}
        {const own = $derived("options" in room ? room : undefined)}
        <li>
          <a class="row" href={roomPath(room)}>
            <GameIcon game={room.game} size="2.75rem" />
            <div class="grow">
              <p class="truncate">
                <strong>{own ? catalog.title(own) : catalog.name(room.game)}</strong>
                {#if own?.forked}<span class="tag">Played on</span>{/if}
              </p>
              <p class="muted truncate">
                {room.players}/{room.seats} · {room.status} · {own?.matchmade ? "with anyone" : room.host}
              </p>
            </div>
            <span class="button small">{own ? "Return" : room.joinable ? "Join" : "Watch"}</span>
          </a>
        </li>
      {/each}
    </ul>
    {@render children?.()}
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
