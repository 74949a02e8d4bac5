<script lang="ts">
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

<h3>Prizes</h3>
<div class="pairs">
  <label class="field">
    <span>Each place’s share, %</span>
    <input
      autocomplete="off"
      placeholder={tournament.prizes.join(", ")}
      bind:value={draft.tournament.prizes}
      {@attach (input: HTMLInputElement) =>
        input.setCustomValidity(prizesProblem(draft.tournament.prizes) ?? "")}
    />
  </label>
  {#if buy_in}<AmountField label="Bounty" {unit} usual={0} min={0} bind:text={draft.tournament.bounty} />{/if}
</div>
<p class="muted">
  {buy_in
    ? "Each player pays the bounty on top of the buy-in, and it goes to whoever knocks them out."
    : "Without a buy-in the prizes are counted in chips, and there are no bounties."}
</p>

<h3>Late entry and rebuys</h3>
<div class="pairs">
  <NumberField
    label="Open through level"
    usual={0}
    min={0}
    max={levels.length - 1}
    bind:value={draft.tournament.openLevels}
  />
  {#if open_levels > 0}
    <NumberField
      label="Rebuys for each player"
      usual={0}
      min={0}
      max={20}
      bind:value={draft.tournament.rebuys}
    />
  {/if}
</div>
{#if open_levels === 0}
  <p class="muted">With 0 there is no late entry, no rebuy and no add-on.</p>
{:else}
  <Switch
    label="Add-on"
    note="Everyone may buy more chips in a break after level {open_levels}."
    bind:on={draft.tournament.hasAddOn}
  />
  {#if draft.tournament.hasAddOn}
    <div class="pairs">
      <NumberField label="Add-on chips" usual={stack} bind:value={draft.tournament.addOnChips} />
      {#if buy_in}<AmountField
          label="Add-on price"
          {unit}
          usual={buy_in}
          bind:text={draft.tournament.addOnPrice}
        />{/if}
    </div>
  {/if}
{/if}

<h3>Levels and breaks</h3>
<div class="pairs">
  <NumberField
    label="Minutes a level"
    usual={tournament.level_minutes}
    max={240}
    bind:value={draft.tournament.levelMinutes}
  />
  <NumberField
    label="Levels between breaks"
    usual={0}
    min={0}
    max={100}
    bind:value={draft.tournament.breakEvery}
  />
  {#if tournament.break_every > 0 || tournament.add_on}
    <NumberField
      label="Minutes a break"
      usual={USUAL.breakMinutes}
      max={120}
      bind:value={draft.tournament.breakMinutes}
    />
  {/if}
</div>
{#if !draft.tournament.levels}
  <Switch
    label="Big blind ante"
    note="The big blind also pays an ante for the table."
    bind:on={draft.tournament.antes}
  />
{/if}
<Schedule {tournament} bind:edited={draft.tournament.levels} onedit={edit} />

<style>
  label {
    align-self: start;
  }
</style>
