<script lang="ts">
  import NumberField from "../NumberField.svelte";
  import Switch from "../Switch.svelte";
  import type { Chips, Options } from "../types";
  import Disclosure from "../Disclosure.svelte";

  interface Props {
    options: Partial<Options>;
    stack: Chips;
    anteInLevels: boolean;
  }

  let { options = $bindable(), stack, anteInLevels }: Props = $props();
</script>

<Disclosure title="House rules">
  <div class="row">
    {#if !anteInLevels}<NumberField label="Ante" usual={0} min={0} bind:value={options.ante} />{/if}
    <NumberField
      label="Time bank, seconds"
      usual={0}
      min={0}
      max={3600}
      bind:value={options.time_bank_seconds}
    />
  </div>
  {#if options.ante || anteInLevels}
    <Switch
      label="One ante for the table"
      note="The big blind pays it. Otherwise everyone does."
      bind:on={options.big_blind_ante}
    />
  {/if}
  {#if !options.tournament}
    <NumberField
      label="Largest stack after a top-up"
      usual={stack}
      problem={(options.max_stack ?? stack) < stack
        ? "This cannot be less than the starting chips."
        : undefined}
      bind:value={options.max_stack}
    />
    <Switch
      label="Host approves buy-ins"
      note="Late arrivals, rebuys and top-ups."
      bind:on={options.approvals}
    />
  {/if}
  <Switch
    label="Straddles"
    note="The first to act may post two big blinds, and act last."
    bind:on={options.straddle}
  />
  <Switch
    label="Choose to show or muck"
    note="Otherwise a beaten hand is mucked for you."
    bind:on={options.choose_to_show}
  />
  <Switch
    label="Run it twice"
    note="Two boards for an all-in, if everyone in it agrees."
    bind:on={options.run_it_twice}
  />
  <Switch
    label="Open the seeds at the end"
    note="Proves the shuffles, but reveals every folded hand to everyone once the game is over."
    bind:on={options.open_seeds}
  />
</Disclosure>
