<script lang="ts">
  import { toasts } from "../app/toasts.svelte";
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
    if (pages.items?.some((room) => room.id === id)) toasts.show("The room closes once its round is over.");
  }
</script>

<section class="panel stack">
  <h2>Unfinished rooms</h2>
  <List label="Rooms" {pages} empty="There are none.">
    {#snippet about({ id, game, status, people }: OpenRoom)}
      <strong>{game ?? "Unreadable"}</strong>
      <span class="muted">{status} · {id}</span>
      <p>
        {people
          .slice(0, MOST_NAMES)
          .map(({ name }) => name)
          .join(", ")}
        {people.length > MOST_NAMES ? `and ${people.length - MOST_NAMES} more` : ""}
      </p>
    {/snippet}
    {#snippet controls({ id }: OpenRoom)}
      <Confirm
        class="small danger"
        label="Close room {id}"
        question="Close this room?"
        consequence="Its game ends for everyone. A hand that is in play is finished first."
        verb="Close the room"
        action={() => close(id)}
      >
        Close
      </Confirm>
    {/snippet}
  </List>
</section>
