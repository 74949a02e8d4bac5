<script lang="ts">
  import type { ListedRoom, OwnRoom } from "@parlor/client";
  import type { Snippet } from "svelte";
  import { m } from "#messages";
  import { catalog } from "../app/catalog.svelte";
  import { roomPath } from "../app/router.svelte";
  import { STATUSES } from "../room/statuses";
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
                {#if own?.forked}<span class="tag">{m.played_on()}</span>{/if}
              </p>
              <p class="muted truncate">
                {room.players}/{room.seats} · {STATUSES[room.status]} · {own?.matchmade
                  ? m.with_anyone()
                  : room.host}
              </p>
            </div>
            <span class="button small">{own ? m.return_label() : room.joinable ? m.join() : m.watch()}</span>
          </a>
        </li>
      {/each}
    </ul>
    {@render children?.()}
  </section>
{/if}
