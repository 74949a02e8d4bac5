<script lang="ts">
  import Dialog from "../../../widgets/Dialog.svelte";
  import Icon from "../../../widgets/Icon.svelte";
  import type { TableProps } from "../../game";
  import Disclosure from "../Disclosure.svelte";
  import type { Holdem } from "../game";
  import LevelList from "../LevelList.svelte";
  import { describe } from "../options/describe";
  import { preferences } from "../preferences.svelte";
  import Switch from "../Switch.svelte";
  import Hosting from "./Hosting.svelte";
  import Ledger from "./Ledger.svelte";
  import OwnSeat from "./OwnSeat.svelte";

  const { table }: { table: TableProps<Holdem> } = $props();
  const { view, seat, lobby, options } = $derived(table);
  const me = $derived(seat === null ? null : view.seats[seat]);
  const stakes = $derived({ small_blind: view.small_blind, big_blind: view.big_blind, ante: view.ante });
  const ledgerName = $derived(options.tournament ? "Places" : "Ledger");

  let sheet = $state<"menu" | "ledger">();
  const close = () => (sheet = undefined);
</script>

<button class="button opener" aria-label="Table menu" onclick={() => (sheet = "menu")}>
  <Icon name="menu" />
</button>

{#snippet reminder()}
  {#if me && view.turn === seat}
    <button class="button small primary reminder" onclick={close}> Your turn: back to the table </button>
  {/if}
{/snippet}

{#if sheet === "ledger"}
  <Dialog title={ledgerName} onclose={close}>
    <Ledger {table} />
    {@render reminder()}
  </Dialog>
{:else if sheet}
  <Dialog title="Table menu" onclose={close}>
    {@render reminder()}
    <button class="button" onclick={() => (sheet = "ledger")}>{ledgerName} and downloads</button>
    {#if me}<OwnSeat {table} {me} ondone={close} />{/if}
    {#if me && lobby.host === lobby.you && !lobby.matchmade}<Hosting {table} ondone={close} />{/if}
    <div>
      <Switch label="Sound on your turn" bind:on={preferences.sound} />
      <Switch label="Four-colour deck" bind:on={preferences.fourColours} />
    </div>
    <Disclosure title="This table’s rules">
      <p class="muted">
        {describe({ ...options, ...(view.next_stakes ?? stakes) }, lobby)
          .map((term) => (typeof term === "string" ? term : term.warning))
          .join(" · ")}
      </p>
      {#if options.tournament}<LevelList
          levels={options.tournament.levels}
          current={view.level?.number}
        />{/if}
    </Disclosure>
  </Dialog>
{/if}

<style>
  .opener {
    padding: 0;
  }
  .reminder {
    position: sticky;
    inset-block: 0;
    z-index: 1;
  }
</style>
