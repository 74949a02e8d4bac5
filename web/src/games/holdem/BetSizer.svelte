<script lang="ts">
  import { m } from "#messages";
  import { editableAmount, formatAmount, type Unit } from "../../app/amounts";
  import { presets, type Spot, stops, typedAmount } from "./sizing";

  let { spot, unit, text = $bindable() }: { spot: Spot; unit?: Unit; text: string } = $props();

  let field: HTMLInputElement;
  const amount = $derived(typedAmount(text, spot, unit));
  const amounts = $derived(stops(spot));
  const position = $derived(amounts.findLastIndex((stop) => stop <= (amount ?? spot.min)));
  const sizes = $derived(presets(spot));
  const chosen = $derived(amount === spot.max ? sizes.at(-1) : sizes.find((size) => size.to === amount));

  export function focus() {
    field.focus();
  }
</script>

<div class="presets" data-repeatable>
  {#each sizes as size (size.label)}
    <button
      type="button"
      class="button small"
      aria-pressed={size === chosen}
      onclick={() => (text = editableAmount(size.to, unit))}
    >
      {size.label}
    </button>
  {/each}
</div>
<div class="row" data-repeatable>
  <input
    class="grow"
    type="range"
    aria-label={m.holdem_bet_size()}
    aria-valuetext={formatAmount(amount ?? spot.min, unit)}
    max={amounts.length - 1}
    bind:value={() => position, (index) => (text = editableAmount(amounts[index]!, unit))}
  />
  <input
    class="amount"
    aria-label={m.holdem_amount()}
    aria-invalid={amount === null}
    inputmode={unit?.decimals ? "decimal" : "numeric"}
    enterkeyhint="send"
    autocomplete="off"
    bind:this={field}
    bind:value={text}
    onfocus={() => field.select()}
  />
</div>

<style>
  .presets {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: var(--space-1);
  }
  .presets .button {
    padding: 0;
    white-space: nowrap;
  }
  [aria-pressed="true"] {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
  input {
    height: 2.25rem;
    min-height: 0;
    margin: 0;
  }
  .amount {
    width: 6rem;
    font-weight: 700;
    text-align: right;
  }
  [aria-invalid="true"] {
    border-color: var(--danger);
    color: var(--danger);
  }
  @container (34rem <= width < 44rem) and (height < 28rem) {
    .presets {
      grid-auto-columns: auto;
      gap: 2px;
    }
    .presets .button {
      font-size: 0.6875rem;
      line-height: 1.1;
      white-space: normal;
    }
    .amount {
      width: 5rem;
      padding: 0 var(--space-2);
    }
  }
</style>
