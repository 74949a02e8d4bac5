<script lang="ts">
  import { m } from "#messages";
  import AmountField from "../AmountField.svelte";
  import Switch from "../Switch.svelte";
  import { cashAmounts, type Draft, unitOf } from "./draft";

  let { draft = $bindable() }: { draft: Draft } = $props();
  const unit = $derived(unitOf(draft));
  const { ante, stack, max_stack } = $derived(cashAmounts(draft));
  const hasOwnAnte = $derived(draft.isTournament ? draft.tournament.levels?.some((it) => it.ante) : ante > 0);
</script>

<h3>{m.holdem_house_rules()}</h3>
{#if !draft.isTournament}
  <div class="pairs">
    <AmountField label={m.holdem_ante()} {unit} usual={0} min={0} bind:text={draft.cash.ante} />
    <AmountField
      label={m.holdem_largest_stack_after_top_up()}
      {unit}
      usual={stack}
      problem={max_stack < stack ? m.holdem_this_cannot_be_less_than() : undefined}
      bind:text={draft.cash.maxStack}
    />
  </div>
{/if}
{#if hasOwnAnte}
  <Switch
    label={m.holdem_one_ante_for_table()}
    note={m.holdem_big_blind_pays_it_otherwise()}
    bind:on={draft.plain.big_blind_ante}
  />
{/if}
{#if !draft.isTournament}
  <Switch
    label={m.holdem_host_approves_buy_ins()}
    note={m.holdem_late_arrivals_rebuys_and_top()}
    bind:on={draft.approvals}
  />
{/if}
<Switch label={m.holdem_straddles()} note={m.holdem_first_to_act_may_post()} bind:on={draft.plain.straddle} />
<Switch
  label={m.holdem_choose_to_show_or_muck()}
  note={m.holdem_otherwise_beaten_hand_is_mucked()}
  bind:on={draft.plain.choose_to_show}
/>
<Switch
  label={m.holdem_run_it_twice()}
  note={m.holdem_two_boards_for_all_in_if_everyone()}
  bind:on={draft.plain.run_it_twice}
/>
<Switch
  label={m.holdem_rabbit_hunting()}
  note={m.holdem_when_hand_ends_early_player()}
  bind:on={draft.plain.rabbit_hunt}
/>
{#if draft.plain.checkable_deals !== false}
  <Switch
    label={m.holdem_open_seeds_at_end()}
    note={m.holdem_proves_shuffles_but_reveals_every()}
    bind:on={draft.plain.open_seeds}
  />
{/if}
