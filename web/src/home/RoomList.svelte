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
    <ul class="panel link-list">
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
