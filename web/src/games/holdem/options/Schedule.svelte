<script lang="ts">
  import { m } from "#messages";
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

<Disclosure title={m.holdem_blind_schedule()}>
  {#if edited}
    <div class="levels">
      <span></span><span>{m.holdem_small()}</span><span>{m.holdem_big()}</span><span>
        {m.holdem_ante()}
      </span><span></span>
      {#each edited as level, index (level)}
        {const number = $derived(index + 1)}
        <span>{number}</span>
        <NumberField
          hideLabel
          label={m.holdem_level_number_small_blind({ number })}
          problem={smallBlindProblem(level.small_blind, level.big_blind)}
          bind:value={level.small_blind}
        />
        <NumberField
          hideLabel
          label={m.holdem_level_number_big_blind({ number })}
          bind:value={level.big_blind}
        />
        <NumberField
          hideLabel
          label={m.holdem_level_number_ante({ number })}
          usual={0}
          min={0}
          bind:value={level.ante}
        />
        <button
          type="button"
          class="button quiet small"
          aria-label={m.holdem_remove_level_number({ number })}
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
        {m.holdem_add_a_level()}
      </button>
      <button type="button" class="button small quiet" onclick={() => (edited = undefined)}>
        {m.holdem_start_over()}
      </button>
    </div>
  {:else}
    <LevelList {tournament} />
    <button type="button" class="button small" onclick={onedit}> {m.holdem_edit_the_levels()} </button>
  {/if}
  <p class="muted">{m.holdem_last_level_lasts_to_end()}</p>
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
