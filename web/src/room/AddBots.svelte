<script lang="ts">
  import { catalog } from "../app/catalog.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import Icon from "../widgets/Icon.svelte";
  import type { LiveRoom } from "./live-room.svelte";

  let { room }: { room: LiveRoom } = $props();
  const task = new Task({ toast: true });
  const { game, joinable } = $derived(room.lobby);
  const kinds = $derived(joinable && room.may("bots") ? (catalog.summary(game)?.bots ?? []) : []);
</script>

{#if kinds.length > 0}
  <div class="row">
    {#each kinds as kind (kind)}
      <button
        class="button small"
        disabled={task.busy}
        onclick={() => task.run(() => session.api.addBot(room.id, kind))}
      >
        <Icon name="bot" />Add {kind} bot
      </button>
    {/each}
  </div>
{/if}

<style>
  div {
    flex-wrap: wrap;
    justify-content: center;
    gap: var(--space-1);
  }
  button {
    gap: var(--space-1);
    padding-inline: var(--space-2);
  }
</style>
