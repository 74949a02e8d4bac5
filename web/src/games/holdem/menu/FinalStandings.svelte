<script lang="ts">
  import { m } from "#messages";
  import type { TableProps } from "../../game";
  import type { Holdem } from "../game";
  import Ledger from "./Ledger.svelte";

  const { table }: { table: TableProps<Holdem> } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
<section class="panel stack" aria-labelledby="standings" tabindex="0">
  <h2 id="standings">{m.holdem_final_standings()}</h2>
  <Ledger {table} />
</section>

<style>
  /* The margins leave the buttons in the corners free. */
  section {
    position: absolute;
    inset: var(--tap) 0;
    gap: var(--space-3);
    width: min(26rem, 92%);
    height: fit-content;
    max-height: calc(100% - 2 * var(--tap));
    margin: auto;
    overflow: auto;
    box-shadow: var(--shadow-lg);
  }
  @container (width >= 34rem) and (height < 28rem) {
    section {
      inset-block: var(--space-1);
      gap: var(--space-1);
      max-height: calc(100% - var(--space-2));
      padding-block: var(--space-2);
    }
    h2 {
      font-size: var(--text-md);
    }
  }
</style>
