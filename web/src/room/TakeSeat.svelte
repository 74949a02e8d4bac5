<script lang="ts">
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import type { LiveRoom } from "./live-room.svelte";

  let { room }: { room: LiveRoom } = $props();
  const task = new Task({ toast: true });
</script>

{#if room.state.seat === null && room.lobby.joinable}
  <button
    class="button primary"
    disabled={task.busy}
    onclick={() => task.run(() => session.api.join(room.id))}
  >
    Take a seat
  </button>
{/if}
