<script lang="ts">
  import { m } from "#messages";
  import { parseAmount, type Unit } from "../../../app/amounts";
  import AmountField from "../AmountField.svelte";
  import Disclosure from "../Disclosure.svelte";
  import { blindsFrom, smallBlindProblem } from "../options/limits";
  import type { Action, Stakes } from "../types";

  interface Props {
    stakes: Stakes;
    unit?: Unit;
    send: (action: Action, event: Event) => Promise<void>;
  }

  const { stakes, unit, send }: Props = $props();
  const typed = $state({ small: "", big: "", ante: "" });
  const read = (text: string) => parseAmount(text, unit) ?? undefined;
  const blinds = $derived(blindsFrom(read(typed.small), read(typed.big), stakes));
</script>

<Disclosure title={m.holdem_change_the_blinds()}>
  <form
    class="stack"
    onsubmit={(event) => send({ type: "set_blinds", ...blinds, ante: read(typed.ante) }, event)}
  >
    <div class="row">
      <AmountField
        label={m.holdem_small_blind()}
        {unit}
        usual={blinds.small_blind}
        problem={smallBlindProblem(blinds.small_blind, blinds.big_blind)}
        bind:text={typed.small}
      />
      <AmountField label={m.holdem_big_blind()} {unit} usual={blinds.big_blind} bind:text={typed.big} />
      <AmountField label={m.holdem_ante()} {unit} usual={stakes.ante} min={0} bind:text={typed.ante} />
    </div>
    <button class="button primary">{m.holdem_set_from_next_hand()}</button>
  </form>
</Disclosure>
