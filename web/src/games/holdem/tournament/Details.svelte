<script lang="ts">
  import { m } from "#messages";
  import type { TableProps } from "../../game";
  import Disclosure from "../Disclosure.svelte";
  import type { Holdem } from "../game";
  import Ledger from "../menu/Ledger.svelte";
  import Rules from "../menu/Rules.svelte";

  const { table }: { table: TableProps<Holdem> } = $props();
</script>

<Disclosure title={m.holdem_places_and_downloads()}><Ledger {table} /></Disclosure>
<Rules {table} title={m.holdem_rules_and_levels()} />
