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
    <span class="row muted" aria-hidden="true"><Icon name="bot" />Add a bot</span>
    {#each kinds as kind (kind)}
      <button
        class="button small"
        aria-label="Add {kind} bot"
        disabled={task.busy}
        onclick={() => task.run(() => session.api.addBot(room.id, kind))}
      >
        {kind}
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
  span {
    gap: var(--space-1);
    margin-right: var(--space-1);
  }
  button {
    padding-inline: var(--space-2);
  }
</style>
