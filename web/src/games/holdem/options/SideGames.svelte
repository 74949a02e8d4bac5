<script lang="ts">
  import AmountField from "../AmountField.svelte";
  import NumberField from "../NumberField.svelte";
  import Switch from "../Switch.svelte";
  import { cashAmounts, type Draft, playsHoldem, unitOf } from "./draft";

  let { draft = $bindable() }: { draft: Draft } = $props();
  const unit = $derived(unitOf(draft));
  const cash = $derived(cashAmounts(draft));
</script>

<h3>Side games</h3>
<Switch
  label="Bomb pots"
  note="Everyone antes, and the betting starts on the flop."
  bind:on={draft.bombPots.on}
/>
{#if draft.bombPots.on}
  <div class="pairs">
    <AmountField label="Each player pays" {unit} usual={cash.bombAnte} bind:text={draft.cash.bombAnte} />
    <NumberField
      label="Once in how many hands"
      usual={0}
      min={0}
      max={1000}
      problem={draft.bombPots.every === 1 ? "Enter 0, or 2 or more." : undefined}
      bind:value={draft.bombPots.every}
    />
  </div>
  <p class="muted">With 0, there is one only when the host calls it, from the table menu.</p>
  <Switch label="Two boards" note="Each takes half of the bomb pot." bind:on={draft.bombPots.doubleBoard} />
{/if}
{#if playsHoldem(draft)}
  <Switch
    label="Seven-deuce bounty"
    note="Win with a seven and a two, show them, and everyone pays you."
    bind:on={draft.hasSevenDeuce}
  />
  {#if draft.hasSevenDeuce}
    <AmountField
      label="Bounty from each player"
      {unit}
      usual={cash.sevenDeuce}
      bind:text={draft.cash.sevenDeuce}
    />
  {/if}
{/if}
