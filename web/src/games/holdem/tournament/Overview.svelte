<script lang="ts">
  import { untrack } from "svelte";
  import { m } from "#messages";
  import type { TableProps } from "../../game";
  import type { Holdem } from "../game";
  import { offersOf } from "../offers";
  import Shortcuts from "../Shortcuts.svelte";
  import { status } from "../status";
  import { unitsOf } from "../units";
  import Details from "./Details.svelte";
  import Direction from "./Direction.svelte";
  import Scoreboard from "./Scoreboard.svelte";
  import Tables from "./Tables.svelte";

  /** The page of a director, a spectator or a shared screen that looks at no one table. */
  const { table }: { table: TableProps<Holdem> } = $props();
  const { view, options, lobby, legal, shared, replay, act, nameOf } = $derived(table);

  // The server sends each hand's result only to those who have asked for the overview.
  const canAsk = $derived(
    view.table === null && offersOf(legal, "watch").some((offer) => offer.table === null),
  );
  $effect(() => {
    if (canAsk) untrack(() => void act({ type: "watch", table: null }, { quiet: true }));
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
<section class="overview" aria-label={m.holdem_all_tables()} tabindex="0">
  {#if shared}
    <Scoreboard {table} {view} />
    <Tables {table} />
  {:else}
    <div class="stack">
      <div class="top">
        <Scoreboard {table} {view} />
        <Direction {table} />
      </div>
      {#if !replay}
        <div class="own">
          <Shortcuts me={undefined} ahead={null} {options} {legal} {act} />
          <p class="muted" role="status">{status(view, lobby.you, nameOf, unitsOf(options))}</p>
        </div>
      {/if}
      <Tables {table} />
      <Details {table} />
    </div>
  {/if}
</section>

<style>
  .overview {
    position: absolute;
    inset: 0;
    overflow-y: auto;
  }
  .stack {
    gap: var(--space-3);
    max-width: 64rem;
    margin: auto;
    padding: var(--space-3);
  }
  .top {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-3);
  }
  .top > :global(:first-child) {
    flex: 3 1 20rem;
  }
  .top > :global(:nth-child(2)) {
    flex: 1 1 17rem;
  }
  .own :global([role="group"]) {
    display: flex;
    justify-content: center;
  }
  .own :global(button.button) {
    margin-bottom: var(--space-1);
    padding: 0 var(--space-4);
  }
  p {
    font-weight: 600;
    text-align: center;
  }
</style>
