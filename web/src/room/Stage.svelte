<script lang="ts">
  import { m } from "#messages";
  import { catalog } from "../app/catalog.svelte";
  import Loading from "../widgets/Loading.svelte";
  import type { LiveRoom } from "./live-room.svelte";

  /** Gives the game's table all the space that is left. */
  let { room, shared = false }: { room: LiveRoom; shared?: boolean } = $props();
  const { seq, view, seat } = $derived(room.state);
  const { game, options, ending, status } = $derived(room.lobby);
  const loading = $derived(catalog.load(game));
</script>

{#snippet broken()}
  <div class="empty" role="alert">
    <p>{m.table_could_not_be_shown()}</p>
    <button class="button primary" onclick={() => location.reload()}>{m.reload()}</button>
  </div>
{/snippet}

{#await loading}
  <div class="empty"><Loading /></div>
{:then { Table, endingNotice }}
  <p class="visually-hidden" aria-live="polite">{room.announcement}</p>
  <div role="status">
    {#if ending && status === "playing"}<p class="ending">
        {endingNotice ?? m.game_ends_after_this_round()}
      </p>{/if}
  </div>
  {#if room.liveness === "connecting"}
    <div class="empty"><Loading /></div>
  {:else if view === null}
    <p class="empty muted">{m.no_game_was_played_here()}</p>
  {:else}
    <div class="stage">
      <svelte:boundary failed={broken} onerror={(error: unknown) => console.error(error)}>
        <Table
          room={room.id}
          {seq}
          {view}
          {seat}
          {options}
          legal={room.legal}
          lobby={room.lobby}
          clocks={room.clocks}
          history={room.history}
          nameOf={room.nameOf}
          act={room.act}
          report={room.report}
          past={room.past}
          moveTo={room.moveTo}
          notices={room.notices}
          story={room.story}
          {shared}
          holdResult={(held: boolean) => (room.resultHeld = held)}
        />
      </svelte:boundary>
    </div>
  {/if}
{:catch}
  {@render broken()}
{/await}

<style>
  .stage {
    position: relative;
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
    min-height: 0;
    overflow: hidden;
    isolation: isolate;
  }
  .empty {
    display: grid;
    flex: 1;
    place-content: center;
    gap: var(--space-4);
  }
  .ending {
    padding: var(--space-1);
    background: var(--accent-soft);
    font-size: var(--text-sm);
    font-weight: 600;
    text-align: center;
  }
</style>
