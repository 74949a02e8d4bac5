<script lang="ts">
  import { m } from "#messages";
  import type { GameTypes, TableProps } from "../games/game";
  import Table from "./Table.svelte";

  let { failure, table }: { failure: string; table: TableProps<GameTypes> } = $props();
</script>

<div class="fallback">
  <p role="alert">
    {m.generic_this_games_own_table_failed()} <span class="muted">{failure}</span>
  </p>
  <Table {...table} />
</div>

<style>
  .fallback {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  }
  p {
    max-height: 5rem;
    padding: var(--space-1) var(--space-3);
    overflow: hidden;
    background: var(--accent-soft);
    font-size: var(--text-sm);
    text-align: center;
    overflow-wrap: anywhere;
  }
</style>
