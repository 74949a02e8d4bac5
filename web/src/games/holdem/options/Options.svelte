<script lang="ts">
  import { untrack } from "svelte";
  import { m } from "#messages";
  import AmountField from "../AmountField.svelte";
  import Disclosure from "../Disclosure.svelte";
  import NumberField from "../NumberField.svelte";
  import type { Options } from "../types";
  import { cashAmounts, draftFrom, optionsFrom, unitOf, USUAL_SEATS } from "./draft";
  import GameChoice from "./GameChoice.svelte";
  import HouseRules from "./HouseRules.svelte";
  import { smallBlindProblem } from "./limits";
  import SideGames from "./SideGames.svelte";
  import TournamentBasics from "./TournamentBasics.svelte";
  import TournamentRules from "./TournamentRules.svelte";
  import UnitFields from "./UnitFields.svelte";

  /** `options` gives the form its first values, and from then on follows it. */
  let { options = $bindable() }: { options: Partial<Options> } = $props();

  let draft = $state(untrack(() => draftFrom(options)));
  const unit = $derived(unitOf(draft));
  const cash = $derived(cashAmounts(draft));

  $effect(() => {
    options = optionsFrom(draft);
  });
</script>

<GameChoice bind:draft />
<div class="choices" role="radiogroup" aria-label={m.holdem_format()}>
  <label>
    <input type="radio" name="format" value={false} bind:group={draft.isTournament} />{m.holdem_cash_game()}
  </label>
  <label>
    <input type="radio" name="format" value={true} bind:group={draft.isTournament} />{m.holdem_tournament()}
  </label>
</div>
<div class="poker-options stack">
  {#if draft.isTournament}
    <TournamentBasics bind:draft={draft.tournament} seats={draft.plain.seats ?? USUAL_SEATS} {unit} />
  {:else}
    <div class="row">
      <AmountField
        label={m.holdem_small_blind()}
        {unit}
        usual={cash.small_blind}
        problem={smallBlindProblem(cash.small_blind, cash.big_blind)}
        bind:text={draft.cash.smallBlind}
      />
      <AmountField
        label={m.holdem_big_blind()}
        {unit}
        usual={cash.big_blind}
        bind:text={draft.cash.bigBlind}
      />
      <AmountField label={m.holdem_starting_chips()} {unit} usual={cash.stack} bind:text={draft.cash.stack} />
    </div>
  {/if}
  <Disclosure title={m.holdem_more_options()}>
    <UnitFields bind:draft />
    {#if draft.isTournament}<TournamentRules bind:draft />{/if}
    <h3>{m.holdem_seats_and_time()}</h3>
    <div class="pairs">
      <NumberField
        label={draft.isTournament ? m.holdem_seats_at_each_table() : m.holdem_seats()}
        usual={USUAL_SEATS}
        min={2}
        max={10}
        bind:value={draft.plain.seats}
      />
      <NumberField
        label={m.holdem_seconds_a_turn()}
        usual={30}
        max={86_400}
        bind:value={draft.plain.turn_seconds}
      />
      <NumberField
        label={m.holdem_time_bank_seconds()}
        usual={0}
        min={0}
        max={3600}
        bind:value={draft.plain.time_bank_seconds}
      />
      <NumberField
        label={m.holdem_seconds_between_hands()}
        usual={5}
        min={0}
        max={86_400}
        bind:value={draft.plain.pause_seconds}
      />
    </div>
    {#if !draft.isTournament}<SideGames bind:draft />{/if}
    <HouseRules bind:draft />
  </Disclosure>
</div>

<style>
  .poker-options :global(.pairs) {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-3);
  }
  .poker-options :global(h3) {
    padding-top: var(--space-3);
    border-top: 1px solid var(--border);
  }
</style>
