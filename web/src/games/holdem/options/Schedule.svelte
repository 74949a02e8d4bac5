<script lang="ts">
  import Icon from "../../../widgets/Icon.svelte";
  import Disclosure from "../Disclosure.svelte";
  import LevelList from "../LevelList.svelte";
  import NumberField from "../NumberField.svelte";
  import type { Stakes, Tournament } from "../types";
  import { smallBlindProblem, times } from "./limits";
  import { MOST_LEVELS } from "./suggest";

  interface Props {
    tournament: Tournament;
    /** Bindable. It is undefined while the levels are the suggested ones. */
    edited: Partial<Stakes>[] | undefined;
    onedit: () => void;
  }

  let { tournament, edited = $bindable(), onedit }: Props = $props();

  function addLevel() {
    const { small_blind, big_blind, ante } = tournament.levels.at(-1)!;
    edited?.push({
      small_blind: times(small_blind, 2),
      big_blind: times(big_blind, 2),
      ante: times(ante, 2),
    });
  }
</script>

<Disclosure title="Blind schedule">
  {#if edited}
    <div class="levels">
      <span></span><span>Small</span><span>Big</span><span>Ante</span><span></span>
      {#each edited as level, index (level)}
        {const name = $derived(`Level ${index + 1}`)}
        <span>{index + 1}</span>
        <NumberField
          hideLabel
          label="{name} small blind"
          problem={smallBlindProblem(level.small_blind, level.big_blind)}
          bind:value={level.small_blind}
        />
        <NumberField hideLabel label="{name} big blind" bind:value={level.big_blind} />
        <NumberField hideLabel label="{name} ante" usual={0} min={0} bind:value={level.ante} />
        <button
          type="button"
          class="button quiet small"
          aria-label="Remove level {index + 1}"
          disabled={edited.length === 1}
          onclick={() => edited?.splice(index, 1)}
        >
          <Icon name="close" />
        </button>
      {/each}
    </div>
    <div class="row">
      <button
        type="button"
        class="button small"
        disabled={edited.length >= MOST_LEVELS}
        onclick={addLevel}
        data-repeatable
      >
        Add a level
      </button>
      <button type="button" class="button small quiet" onclick={() => (edited = undefined)}>
        Start over
      </button>
    </div>
  {:else}
    <LevelList {tournament} />
    <button type="button" class="button small" onclick={onedit}> Edit the levels </button>
  {/if}
  <p class="muted">The last level lasts to the end.</p>
</Disclosure>

<style>
  .levels {
    display: grid;
    grid-template-columns: auto repeat(3, minmax(0, 1fr)) auto;
    align-items: baseline;
    gap: var(--space-1);
    font-size: var(--text-sm);
  }
  .levels > button {
    align-self: start;
    min-height: var(--tap);
  }
  .levels :global(.problem) {
    font-size: var(--text-xs);
  }
  .levels :global(:is(input, button)) {
    padding: 0 var(--space-1);
  }
</style>
