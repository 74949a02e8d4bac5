<script lang="ts">
  import type { SavedSettings } from "@parlor/client";
  import { m } from "#messages";
  import { Task } from "../app/task.svelte";

  /** The settings from which the form for a new room can begin. */
  interface Props {
    own: SavedSettings[];
    /** Those of the club in which the room is made. */
    shared: SavedSettings[];
    chosen?: SavedSettings;
    choose: (settings?: SavedSettings) => void;
    forget: (settings: SavedSettings) => Promise<void>;
  }

  let { own, shared, chosen, choose, forget }: Props = $props();
  const task = new Task({ toast: true });
  const all = $derived([...own.filter(({ name }) => !name), ...shared, ...own.filter(({ name }) => name)]);
  // The lists are fetched again while the form is open, so the same settings may be another object by now.
  const current = $derived(
    all.find((settings) => settings === chosen) ?? all.find(({ name }) => name === chosen?.name),
  );
</script>

{#if all.length > 0}
  <fieldset>
    <legend>{m.start_from()}</legend>
    <div class="row">
      {#each [...all, undefined] as settings, index (index)}
        <button
          type="button"
          class="button small"
          aria-pressed={settings ? settings === current : !chosen}
          onclick={() => choose(settings)}
        >
          <span class="truncate">{settings ? (settings.name ?? m.last_used()) : m.standard()}</span>
        </button>
      {/each}
      {#if current?.name && own.includes(current)}
        <button
          type="button"
          class="button small quiet danger"
          disabled={task.busy}
          onclick={() => task.run(() => forget(current))}
        >
          <span class="truncate">{m.delete_name({ name: current.name })}</span>
        </button>
      {/if}
    </div>
  </fieldset>
{/if}

<style>
  div {
    flex-wrap: wrap;
  }
  button {
    max-width: 100%;
    border-radius: var(--radius-full);
    line-height: 1.5;
  }
  [aria-pressed="true"] {
    border-color: var(--accent);
    background: var(--accent-soft);
    box-shadow: inset 0 0 0 1px var(--accent);
  }
</style>
