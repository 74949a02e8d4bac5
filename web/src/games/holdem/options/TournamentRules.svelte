<script lang="ts">
  import { m } from "#messages";
  import AmountField from "../AmountField.svelte";
  import NumberField from "../NumberField.svelte";
  import Switch from "../Switch.svelte";
  import { type Draft, unitOf, USUAL_SEATS } from "./draft";
  import Schedule from "./Schedule.svelte";
  import { prizesProblem, tournamentOptions, USUAL } from "./tournament-draft";

  let { draft = $bindable() }: { draft: Draft } = $props();
  const unit = $derived(unitOf(draft));
  const { stack, tournament } = $derived(
    tournamentOptions(draft.tournament, draft.plain.seats ?? USUAL_SEATS, unit),
  );
  const { buy_in, levels, open_levels } = $derived(tournament);

  // Suggested antes are paid by the big blind, and stay so when the host starts to edit them.
  function edit() {
    if (draft.tournament.antes) draft.plain.big_blind_ante = true;
    draft.tournament.levelMinutes = tournament.level_minutes;
    draft.tournament.levels = levels.map((level) => ({ ...level }));
  }
</script>

<h3>{m.holdem_prizes()}</h3>
<div class="pairs">
  <label class="field">
    <span>{m.holdem_each_places_share()}</span>
    <input
      autocomplete="off"
      placeholder={tournament.prizes.join(", ")}
      bind:value={draft.tournament.prizes}
      {@attach (input: HTMLInputElement) =>
        input.setCustomValidity(prizesProblem(draft.tournament.prizes) ?? "")}
    />
  </label>
  {#if buy_in}<AmountField
      label={m.holdem_bounty()}
      {unit}
      usual={0}
      min={0}
      bind:text={draft.tournament.bounty}
    />{/if}
</div>
<p class="muted">
  {buy_in ? m.holdem_each_player_pays_bounty_on_top() : m.holdem_without_buy_in_prizes_are_counted()}
</p>

<h3>{m.holdem_late_entry_and_rebuys()}</h3>
<div class="pairs">
  <NumberField
    label={m.holdem_open_through_level()}
    usual={0}
    min={0}
    max={levels.length - 1}
    bind:value={draft.tournament.openLevels}
  />
  {#if open_levels > 0}
    <NumberField
      label={m.holdem_rebuys_for_each_player()}
      usual={0}
      min={0}
      max={20}
      bind:value={draft.tournament.rebuys}
    />
  {/if}
</div>
{#if open_levels === 0}
  <p class="muted">{m.holdem_with_0_there_is_no_late()}</p>
{:else}
  <Switch
    label={m.holdem_add_on()}
    note={m.holdem_everyone_may_buy_more_chips({ open_levels })}
    bind:on={draft.tournament.hasAddOn}
  />
  {#if draft.tournament.hasAddOn}
    <div class="pairs">
      <NumberField label={m.holdem_add_on_chips()} usual={stack} bind:value={draft.tournament.addOnChips} />
      {#if buy_in}<AmountField
          label={m.holdem_add_on_price()}
          {unit}
          usual={buy_in}
          bind:text={draft.tournament.addOnPrice}
        />{/if}
    </div>
  {/if}
{/if}

<h3>{m.holdem_levels_and_breaks()}</h3>
<div class="pairs">
  <NumberField
    label={m.holdem_minutes_a_level()}
    usual={tournament.level_minutes}
    max={240}
    bind:value={draft.tournament.levelMinutes}
  />
  <NumberField
    label={m.holdem_levels_between_breaks()}
    usual={0}
    min={0}
    max={100}
    bind:value={draft.tournament.breakEvery}
  />
  {#if tournament.break_every > 0 || tournament.add_on}
    <NumberField
      label={m.holdem_minutes_a_break()}
      usual={USUAL.breakMinutes}
      max={120}
      bind:value={draft.tournament.breakMinutes}
    />
  {/if}
</div>
{#if !draft.tournament.levels}
  <Switch
    label={m.holdem_big_blind_ante()}
    note={m.holdem_big_blind_also_pays_ante()}
    bind:on={draft.tournament.antes}
  />
{/if}
<Schedule {tournament} bind:edited={draft.tournament.levels} onedit={edit} />

<style>
  label {
    align-self: start;
  }
</style>
