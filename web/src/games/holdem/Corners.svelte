<script lang="ts">
  import { m } from "#messages";
  import Icon from "../../widgets/Icon.svelte";
  import type { TableProps } from "../game";
  import DealCheck from "./deals/DealCheck.svelte";
  import Deferred from "../../widgets/Deferred.svelte";
  import type { Holdem } from "./game";
  import type { SeatChange } from "./seat-change.svelte";
  import type { Sheet } from "./sheet";

  /** The buttons in the corners of the table, and the dialogs that they open. */
  interface Props {
    table: TableProps<Holdem>;
    finished: boolean;
    seatChange: SeatChange;
    /** Bindable. The dialog that is open. */
    sheet: Sheet | undefined;
  }

  let { table, finished, seatChange, sheet = $bindable() }: Props = $props();
  const { view, shared } = $derived(table);
  const onclose = () => (sheet = undefined);
</script>

<div class="corner bottom left"><DealCheck {...table} /></div>
{#if !shared && view.table !== null}
  <div class="corner top left">
    <button class="button words" onclick={() => (sheet = "hands")}>{m.holdem_last_hand()}</button>
  </div>
{/if}
{#if !shared && !finished}
  {#if view.tournament && view.table !== null}
    <div class="corner top right">
      <button
        class="button"
        aria-label={m.holdem_tournament()}
        title={m.holdem_tournament()}
        onclick={() => (sheet = "tournament")}
      >
        <Icon name="trophy" />
      </button>
    </div>
  {/if}
  <div class="corner bottom right">
    <button class="button" aria-label={m.holdem_table_menu()} onclick={() => (sheet = "menu")}>
      <Icon name="menu" />
    </button>
  </div>
{/if}

{#if sheet === "hands"}
  <Deferred load={() => import("./review/LastHand.svelte")} props={{ table, onclose }} onfailure={onclose} />
{:else if sheet === "tournament" && !finished}
  <Deferred load={() => import("./tournament/Sheet.svelte")} props={{ table, onclose }} onfailure={onclose} />
{:else if sheet === "menu" && !finished}
  <Deferred
    load={() => import("./menu/Menu.svelte")}
    props={{ table, seatChange, onclose }}
    onfailure={onclose}
  />
{/if}

<style>
  .corner {
    position: absolute;
    display: flex;
  }
  /* The layout keeps this much of each corner free: see `cornerSize`. */
  .corner > :global(button.button) {
    width: 40px;
    min-height: 36px;
    padding: 0;
  }
  .words {
    font-size: 11px;
    font-weight: 500;
    line-height: 1.1;
  }
  @container (width >= 60rem) and (height >= 36rem) {
    .corner > button.button.words {
      width: auto;
      padding: 0 var(--space-2);
      font-size: var(--text-sm);
    }
  }
  .top {
    top: 2px;
  }
  .bottom {
    bottom: 2px;
  }
  .left {
    left: 2px;
  }
  .right {
    right: 2px;
  }
</style>
