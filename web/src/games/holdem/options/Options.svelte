<script lang="ts">
  import { onMount } from "svelte";
  import type { OptionsProps } from "../../game";
  import type { Holdem } from "../game";
  import NumberField from "../NumberField.svelte";
  import type { Stakes } from "../types";
  import { variantNames } from "../wording";
  import HouseRules from "./HouseRules.svelte";
  import { smallBlindProblem, times } from "./limits";
  import Schedule from "./Schedule.svelte";

  let { options = $bindable() }: OptionsProps<Holdem> = $props();

  let isTournament = $state(false);
  let levelMinutes = $state<number>();
  /** Until the host edits them, the levels follow from the blinds. */
  let edited = $state<Partial<Stakes>[]>();

  const multiples = [1, 2, 3, 4, 6, 8, 10, 15, 20, 30, 40, 60, 80, 100, 150, 200];
  const bigBlind = $derived(options.big_blind ?? times(options.small_blind ?? 5, 2));
  const smallBlind = $derived(options.small_blind ?? Math.max(1, Math.floor(bigBlind / 2)));
  const levels = $derived(
    // The form is not sent while a level lacks a blind.
    edited?.map(({ small_blind = 1, big_blind = small_blind, ante = 0 }) => ({
      small_blind,
      big_blind,
      ante,
    })) ??
      multiples.map((multiple) => ({
        small_blind: times(smallBlind, multiple),
        big_blind: times(bigBlind, multiple),
        ante: times(options.ante ?? 0, multiple),
      })),
  );
  const usualStack = $derived(times((isTournament && levels[0]?.big_blind) || bigBlind, 100));

  onMount(() => {
    options = { variant: "no_limit_holdem", time_bank_seconds: 30, run_it_twice: true, ...options };
  });
  $effect(() => {
    options.tournament = isTournament ? { level_minutes: levelMinutes ?? 10, levels } : null;
    // A tournament has no buy-ins, so the form hides these.
    if (isTournament) [options.max_stack, options.approvals] = [undefined, undefined];
  });
</script>

<div class="choices" role="radiogroup" aria-label="Game">
  {#each Object.entries(variantNames) as [variant, name] (variant)}
    <label><input type="radio" name="variant" value={variant} bind:group={options.variant} />{name}</label>
  {/each}
</div>
<div class="choices" role="radiogroup" aria-label="Format">
  <label><input type="radio" name="format" value={false} bind:group={isTournament} />Cash game</label>
  <label><input type="radio" name="format" value={true} bind:group={isTournament} />Tournament</label>
</div>
<div class="fields">
  {#if !(isTournament && edited)}
    <NumberField
      label="Small blind"
      usual={smallBlind}
      problem={smallBlindProblem(smallBlind, bigBlind)}
      bind:value={options.small_blind}
    />
    <NumberField label="Big blind" usual={bigBlind} bind:value={options.big_blind} />
  {/if}
  <NumberField label="Starting chips" usual={usualStack} bind:value={options.stack} />
  <NumberField label="Seats" usual={10} min={2} max={10} bind:value={options.seats} />
  <NumberField label="Seconds a turn" usual={30} max={86_400} bind:value={options.turn_seconds} />
  <NumberField
    label="Seconds between hands"
    usual={5}
    min={0}
    max={86_400}
    bind:value={options.pause_seconds}
  />
</div>
{#if isTournament}
  <NumberField label="Minutes a level" usual={10} max={240} bind:value={levelMinutes} />
  <Schedule {levels} bind:edited />
{/if}
<HouseRules bind:options stack={options.stack ?? usualStack} anteInLevels={isTournament && !!edited} />

<style>
  .fields {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-3);
  }
</style>
