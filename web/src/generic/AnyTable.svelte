<script lang="ts">
  import Frame from "../frame/Table.svelte";
  import type { GameTypes, TableProps } from "../games/game";
  import Table from "./Table.svelte";

  const props: TableProps<GameTypes> = $props();
</script>

{#if props.lobby.screen}<Frame {...props} />{:else}<Table {...props} />{/if}
