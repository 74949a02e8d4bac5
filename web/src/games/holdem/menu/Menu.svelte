<script lang="ts">
  import { m } from "#messages";
  import Dialog from "../../../widgets/Dialog.svelte";
  import type { TableProps } from "../../game";
  import type { Holdem } from "../game";
  import { offerOf } from "../offers";
  import { preferences } from "../preferences.svelte";
  import type { SeatChange } from "../seat-change.svelte";
  import { ownSeat } from "../status";
  import Switch from "../Switch.svelte";
  import TurnReminder from "../TurnReminder.svelte";
  import Hosting from "./Hosting.svelte";
  import Ledger from "./Ledger.svelte";
  import OwnSeat from "./OwnSeat.svelte";
  import Rules from "./Rules.svelte";

  interface Props {
    table: TableProps<Holdem>;
    seatChange: SeatChange;
    onclose: () => void;
  }

  const { table, seatChange, onclose }: Props = $props();
  const { view, legal, options } = $derived(table);
  const me = $derived(ownSeat(view));
  const ledgerName = $derived(options.tournament ? m.holdem_places() : m.holdem_ledger());
  // Resuming is left out, because any player may do that while no host is there.
  const HOSTS_ACTIONS = ["pause", "set_blinds", "set_clock"] as const;
  const isHosting = $derived(HOSTS_ACTIONS.some((type) => offerOf(legal, type)));

  let showsLedger = $state(false);
</script>

{#if showsLedger}
  <Dialog title={ledgerName} {onclose}>
    <Ledger {table} />
    <TurnReminder {view} {onclose} />
  </Dialog>
{:else}
  <Dialog title={m.holdem_table_menu()} {onclose}>
    <TurnReminder {view} {onclose} />
    <button class="button" onclick={() => (showsLedger = true)}>
      {options.tournament ? m.holdem_places_and_downloads() : m.holdem_ledger_and_downloads()}
    </button>
    {#if me}<OwnSeat {table} {me} {seatChange} ondone={onclose} />{/if}
    {#if isHosting}<Hosting {table} ondone={onclose} />{/if}
    <div>
      <Switch label={m.holdem_sound_on_your_turn()} bind:on={preferences.sound} />
      <Switch label={m.holdem_four_colour_deck()} bind:on={preferences.fourColours} />
    </div>
    <Rules {table} title={m.holdem_this_tables_rules()} />
  </Dialog>
{/if}
