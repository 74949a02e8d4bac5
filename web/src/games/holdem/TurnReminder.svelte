<script lang="ts">
  import type { View } from "./types";

  /** Stays in sight in a dialog, which hides the table while the player's clock runs. */
  const { view, onclose }: { view: View; onclose: () => void } = $props();
</script>

{#if view.turn !== null && view.turn === view.table_seat}
  <button class="button small primary" onclick={onclose}>Your turn: back to the table</button>
{/if}

<style>
  button {
    position: sticky;
    inset-block: 0;
    z-index: 1;
  }
</style>
