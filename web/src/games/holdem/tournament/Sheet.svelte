<script lang="ts">
  import { m } from "#messages";
  import Dialog from "../../../widgets/Dialog.svelte";
  import type { TableProps } from "../../game";
  import type { Holdem } from "../game";
  import { offersOf } from "../offers";
  import TurnReminder from "../TurnReminder.svelte";
  import Details from "./Details.svelte";
  import Direction from "./Direction.svelte";
  import Scoreboard from "./Scoreboard.svelte";
  import Tables from "./Tables.svelte";

  /** The whole tournament, for someone who is looking at one table. */
  const { table, onclose }: { table: TableProps<Holdem>; onclose: () => void } = $props();
  const { view, options, legal, act } = $derived(table);
  const overview = $derived(offersOf(legal, "watch").find((offer) => offer.table === null));

  function showOverview() {
    onclose();
    if (overview) void act(overview);
  }
</script>

<Dialog title={m.holdem_tournament()} {onclose}>
  <TurnReminder {view} {onclose} />
  <!-- svelte-ignore a11y_autofocus (or the dialog would open scrolled down to its first button) -->
  <div tabindex="-1" autofocus><Scoreboard {table} {view} /></div>
  <Direction {table} />
  {#if options.tables > 1}<Tables {table} onwatch={onclose} />{/if}
  {#if overview}<button class="button" onclick={showOverview}>
      {m.holdem_show_all_tables_on_page()}
    </button>{/if}
  <Details {table} />
</Dialog>

<style>
  div {
    outline: none;
  }
</style>
