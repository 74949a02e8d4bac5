<script lang="ts">
  import { m } from "#messages";
  import FittedName from "../../FittedName.svelte";
  import type { TableProps } from "../../game";
  import type { Holdem } from "../game";
  import { offersOf } from "../offers";
  import { shortChips } from "../wording";
  import { chipsOf, seatedAt } from "./field";

  /** Who sits at each table, with their chips as they stood after its last hand. */
  const { table, onwatch }: { table: TableProps<Holdem>; onwatch?: () => void } = $props();
  const { view, lobby, legal, shared, act, nameOf } = $derived(table);
  const tables = $derived(view.tournament?.tables ?? []);
  const watchable = $derived(shared ? [] : offersOf(legal, "watch").map((offer) => offer.table));

  /** A shared screen cannot be scrolled, so beyond this it gives only the count at each table. */
  const MOST_TABLES_WITH_NAMES = 5;

  async function watch(number: number) {
    if (await act({ type: "watch", table: number })) onwatch?.();
  }
</script>

<div class={["tables", { shared }]}>
  {#each tables as { table: number, players, hand } (number)}
    <section class={{ current: number === view.table }} aria-label={m.holdem_table_table({ table: number })}>
      <header class="row">
        <div class="grow">
          <h3>{m.holdem_table_table({ table: number })}</h3>
          <p class="muted">
            {m.holdem_count_players({ count: players })}{hand > 0 && !shared
              ? ` · ${m.holdem_hand_hand({ hand })}`
              : ""}
          </p>
        </div>
        {#if number !== view.table && watchable.includes(number)}
          <button
            class="button small"
            aria-label={m.holdem_watch_table_number({ number })}
            onclick={() => watch(number)}
          >
            {m.holdem_watch()}
          </button>
        {/if}
      </header>
      {#if !shared || tables.length <= MOST_TABLES_WITH_NAMES}
        <ul>
          {#each seatedAt(view.standings, number) as standing (standing.player)}
            <li class={["row", { own: standing.player === lobby.you }]}>
              <span class="grow"><FittedName name={nameOf(standing.player)} /></span>
              {shortChips(chipsOf(standing), undefined, 1_000_000)}
            </li>
          {/each}
        </ul>
      {/if}
    </section>
  {/each}
</div>

<style>
  .tables {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(14rem, 100%), 1fr));
    gap: var(--space-2);
  }
  .shared {
    grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr));
    padding: var(--space-2);
    line-height: 1.25;
  }
  section {
    padding: var(--space-2) var(--space-3);
    border: 1px solid var(--border);
    border-radius: var(--radius-md);
    background: var(--surface);
  }
  .current {
    border-color: var(--accent);
  }
  ul {
    margin-top: var(--space-1);
    padding-top: var(--space-1);
    border-top: 1px solid var(--border);
    font-size: var(--text-sm);
    font-variant-numeric: tabular-nums;
  }
  .own {
    color: var(--accent);
    font-weight: 700;
  }
</style>
