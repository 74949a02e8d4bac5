<script lang="ts">
  import { m } from "#messages";
  import { catalog } from "../app/catalog.svelte";
  import { toasts } from "../app/toasts.svelte";
  import { STATUSES } from "../room/statuses";
  import Confirm from "../widgets/Confirm.svelte";
  import type { AdminApi } from "./api";
  import List from "./List.svelte";
  import { Pages } from "./pages.svelte";
  import type { OpenRoom } from "./types";

  const MOST_NAMES = 12;

  let { api }: { api: AdminApi } = $props();
  const pages = new Pages<OpenRoom>((after) => api.rooms(after).then(({ rooms, next }) => [rooms, next]));

  async function close(id: string) {
    await api.close(id);
    await pages.reload();
    if (pages.items?.some((room) => room.id === id)) toasts.show(m.admin_room_closes_once_its_round());
  }
</script>

<section class="panel stack">
  <h2>{m.admin_unfinished_rooms()}</h2>
  <List label={m.admin_rooms()} {pages} empty={m.admin_there_are_none()}>
    {#snippet about({ id, game, status, people }: OpenRoom)}
      <strong>{game ? catalog.name(game) : m.admin_unreadable()}</strong>
      <span class="muted">{status && STATUSES[status]} · {id}</span>
      <p>
        {people
          .slice(0, MOST_NAMES)
          .map(({ name }) => name)
          .join(", ")}
        {people.length > MOST_NAMES ? m.admin_and_count_more({ count: people.length - MOST_NAMES }) : ""}
      </p>
    {/snippet}
    {#snippet controls({ id }: OpenRoom)}
      <Confirm
        class="small danger"
        label={m.admin_close_room_id({ id })}
        question={m.admin_close_this_room()}
        consequence={m.admin_its_game_ends_for_everyone()}
        verb={m.admin_close_the_room()}
        action={() => close(id)}
      >
        {m.admin_close()}
      </Confirm>
    {/snippet}
  </List>
</section>
