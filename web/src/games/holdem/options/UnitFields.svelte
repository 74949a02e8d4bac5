<script lang="ts">
  import { editableAmount } from "../../../app/amounts";
  import { type Draft, unitOf } from "./draft";

  let { draft = $bindable() }: { draft: Draft } = $props();
  const decimals = $derived(unitOf(draft)?.decimals ?? 0);
  const problem = $derived(
    /^[\p{L}\p{Sc}]{0,8}$/u.test(draft.symbol.trim()) ? "" : "Use a sign, or up to 8 letters.",
  );
</script>

<div class="pairs">
  <label class="field">
    <span>Unit</span>
    <input
      placeholder="€, $, kr…"
      autocomplete="off"
      autocapitalize="off"
      bind:value={draft.symbol}
      {@attach (input: HTMLInputElement) => input.setCustomValidity(problem)}
    />
  </label>
  <label class="field">
    <span>Smallest amount</span>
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
  {draft.isTournament ? "The unit is for the buy-in and the prizes." : ""} Parlor keeps the score and moves no money.
</p>

<style>
  label {
    align-self: start;
  }
</style>
