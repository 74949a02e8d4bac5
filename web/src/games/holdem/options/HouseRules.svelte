<script lang="ts">
  import AmountField from "../AmountField.svelte";
  import Switch from "../Switch.svelte";
  import { cashAmounts, type Draft, unitOf } from "./draft";

  let { draft = $bindable() }: { draft: Draft } = $props();
  const unit = $derived(unitOf(draft));
  const { ante, stack, max_stack } = $derived(cashAmounts(draft));
  const hasOwnAnte = $derived(draft.isTournament ? draft.tournament.levels?.some((it) => it.ante) : ante > 0);
</script>

<h3>House rules</h3>
{#if !draft.isTournament}
  <div class="pairs">
    <AmountField label="Ante" {unit} usual={0} min={0} bind:text={draft.cash.ante} />
    <AmountField
      label="Largest stack after a top-up"
      {unit}
      usual={stack}
      problem={max_stack < stack ? "This cannot be less than the starting chips." : undefined}
      bind:text={draft.cash.maxStack}
    />
  </div>
{/if}
{#if hasOwnAnte}
  <Switch
    label="One ante for the table"
    note="The big blind pays it. Otherwise everyone does."
    bind:on={draft.plain.big_blind_ante}
  />
{/if}
{#if !draft.isTournament}
  <Switch label="Host approves buy-ins" note="Late arrivals, rebuys and top-ups." bind:on={draft.approvals} />
{/if}
<Switch
  label="Straddles"
  note="The first to act may post two big blinds, and act last."
  bind:on={draft.plain.straddle}
/>
<Switch
  label="Choose to show or muck"
  note="Otherwise a beaten hand is mucked for you."
  bind:on={draft.plain.choose_to_show}
/>
<Switch
  label="Run it twice"
  note="Two boards for an all-in, if everyone in it agrees."
  bind:on={draft.plain.run_it_twice}
/>
<Switch
  label="Rabbit hunting"
  note="When a hand ends early, a player may show everyone the cards that would have come."
  bind:on={draft.plain.rabbit_hunt}
/>
{#if draft.plain.checkable_deals !== false}
  <Switch
    label="Open the seeds at the end"
    note="Proves the shuffles, but reveals every folded hand to everyone once the game is over."
    bind:on={draft.plain.open_seeds}
  />
{/if}
