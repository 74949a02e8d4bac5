<script lang="ts">
  import { m } from "#messages";
  import type { View } from "./types";

  /** Stays in sight in a dialog, which hides the table while the player's clock runs. */
  const { view, onclose }: { view: View; onclose: () => void } = $props();
</script>

{#if view.turn !== null && view.turn === view.table_seat}
  <button class="button small primary" onclick={onclose}>{m.holdem_your_turn_back_to_table()}</button>
{/if}

<style>
  button {
    position: sticky;
    inset-block: 0;
    z-index: 1;
  }
</style>
