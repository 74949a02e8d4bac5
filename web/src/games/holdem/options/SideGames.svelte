<script lang="ts">
  import { m } from "#messages";
  import AmountField from "../AmountField.svelte";
  import NumberField from "../NumberField.svelte";
  import Switch from "../Switch.svelte";
  import { cashAmounts, type Draft, playsHoldem, unitOf } from "./draft";

  let { draft = $bindable() }: { draft: Draft } = $props();
  const unit = $derived(unitOf(draft));
  const cash = $derived(cashAmounts(draft));
</script>

<h3>{m.holdem_side_games()}</h3>
<Switch
  label={m.holdem_bomb_pots()}
  note={m.holdem_everyone_antes_and_betting_starts()}
  bind:on={draft.bombPots.on}
/>
{#if draft.bombPots.on}
  <div class="pairs">
    <AmountField
      label={m.holdem_each_player_pays()}
      {unit}
      usual={cash.bombAnte}
      bind:text={draft.cash.bombAnte}
    />
    <NumberField
      label={m.holdem_once_in_how_many_hands()}
      usual={0}
      min={0}
      max={1000}
      problem={draft.bombPots.every === 1 ? m.holdem_enter_0_or_2_or_more() : undefined}
      bind:value={draft.bombPots.every}
    />
  </div>
  <p class="muted">{m.holdem_with_0_there_is_one()}</p>
  <Switch
    label={m.holdem_two_boards()}
    note={m.holdem_each_takes_half_of_bomb()}
    bind:on={draft.bombPots.doubleBoard}
  />
{/if}
{#if playsHoldem(draft)}
  <Switch
    label={m.holdem_seven_deuce_bounty()}
    note={m.holdem_win_with_seven_and_two()}
    bind:on={draft.hasSevenDeuce}
  />
  {#if draft.hasSevenDeuce}
    <AmountField
      label={m.holdem_bounty_from_each_player()}
      {unit}
      usual={cash.sevenDeuce}
      bind:text={draft.cash.sevenDeuce}
    />
  {/if}
{/if}
