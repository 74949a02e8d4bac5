<script lang="ts">
  import { m } from "#messages";
  import { editableAmount } from "../../../app/amounts";
  import { type Draft, unitOf } from "./draft";

  let { draft = $bindable() }: { draft: Draft } = $props();
  const decimals = $derived(unitOf(draft)?.decimals ?? 0);
  const problem = $derived(
    /^[\p{L}\p{Sc}]{0,8}$/u.test(draft.symbol.trim()) ? "" : m.holdem_use_sign_or_up_to_8(),
  );
</script>

<div class="pairs">
  <label class="field">
    <span>{m.holdem_unit()}</span>
    <input
      placeholder="€, $, kr…"
      autocomplete="off"
      autocapitalize="off"
      bind:value={draft.symbol}
      {@attach (input: HTMLInputElement) => input.setCustomValidity(problem)}
    />
  </label>
  <label class="field">
    <span>{m.holdem_smallest_amount()}</span>
    <select bind:value={() => decimals, (chosen) => (draft.leastDecimals = chosen)}>
      {#each [0, 1, 2, 3] as choice (choice)}
        {const isTooCoarse = $derived(
          (unitOf({ ...draft, leastDecimals: choice })?.decimals ?? 0) !== choice,
        )}
        <option value={choice} disabled={isTooCoarse}>
          {editableAmount(1, { symbol: "", decimals: choice })}
        </option>
      {/each}
    </select>
  </label>
</div>
<p class="muted">
  {draft.isTournament ? m.holdem_unit_is_for_buy_in_and_prizes() : ""}
  {m.holdem_parlor_keeps_score_and_moves()}
</p>

<style>
  label {
    align-self: start;
  }
</style>
