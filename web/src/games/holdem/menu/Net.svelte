<script lang="ts">
  import { formatAmount, type Unit } from "../../../app/amounts";

  /** A gain or a loss, with its sign. */
  const { amount, unit }: { amount: number; unit?: Unit } = $props();
</script>

<span class={{ up: amount > 0, down: amount < 0 }}>{amount > 0 ? "+" : ""}{formatAmount(amount, unit)}</span>

<style>
  span {
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .up,
  .down {
    color: var(--good);
    font-weight: 700;
  }
  .down {
    color: var(--danger);
  }
</style>
