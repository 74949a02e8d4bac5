<script lang="ts">
  import type { Unit } from "@parlor/client";
  import { signedAmount } from "./wording";

  let { amount, unit }: { amount: number; unit: Unit | null } = $props();
</script>

<span class={{ up: amount > 0, down: amount < 0 }}>{signedAmount(amount, unit)}</span>

<style>
  span {
    font-weight: 600;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .up {
    color: var(--good);
  }
  .down {
    color: var(--danger);
  }
</style>
