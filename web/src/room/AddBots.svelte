<script lang="ts">
  import { m } from "#messages";
  import { catalog } from "../app/catalog.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import Icon from "../widgets/Icon.svelte";
  import type { LiveRoom } from "./live-room.svelte";
  import { botKind } from "./members";

  let { room }: { room: LiveRoom } = $props();
  const task = new Task({ toast: true });
  const { game, joinable } = $derived(room.lobby);
  const kinds = $derived(joinable && room.may("bots") ? (catalog.summary(game)?.bots ?? []) : []);
</script>

{#if kinds.length > 0}
  <div class="row">
    <span class="row muted" aria-hidden="true"><Icon name="bot" />{m.add_a_bot()}</span>
    {#each kinds as kind (kind)}
      <button
        class="button small"
        aria-label={m.add_kind_bot({ kind: botKind(kind) })}
        disabled={task.busy}
        onclick={() => task.run(() => session.api.addBot(room.id, kind))}
      >
        {botKind(kind)}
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
