<script lang="ts">
  import type { TableProps } from "../../game";
  import Disclosure from "../Disclosure.svelte";
  import type { Holdem } from "../game";
  import Ledger from "../menu/Ledger.svelte";
  import Rules from "../menu/Rules.svelte";

  const { table }: { table: TableProps<Holdem> } = $props();
</script>

<Disclosure title="Places and downloads"><Ledger {table} /></Disclosure>
<Rules {table} title="Rules and levels" />
