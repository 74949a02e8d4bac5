<script lang="ts">
  import type { TableProps } from "../../game";
  import Disclosure from "../Disclosure.svelte";
  import type { Holdem } from "../game";
  import LevelList from "../LevelList.svelte";
  import { describe } from "../options/describe";

  const { table, title }: { table: TableProps<Holdem>; title: string } = $props();
  const { view, lobby, options } = $derived(table);
  const terms = $derived(
    describe((lobby.current_options as Holdem["options"] | undefined) ?? options, lobby),
  );
</script>

<Disclosure {title}>
  <p class="muted">{terms.map((term) => (typeof term === "string" ? term : term.warning)).join(" · ")}</p>
  {#if options.tournament}<LevelList tournament={options.tournament} current={view.level?.number} />{/if}
</Disclosure>
