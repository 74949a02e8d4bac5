<script lang="ts">
  import { amountField, narrow, ownFields, type Group } from "./controls";
  import { details, label, phrase, type Fields, type Names } from "./reading";

  /** A form for many actions of one type, or for one action with an amount. */
  let {
    group,
    names,
    busy,
    send,
  }: { group: Group; names: Names; busy: boolean; send: (action: Fields) => void } = $props();

  let selections = $state.raw<Fields>({});
  let typedAmount = $state<number>();
  const { choices, offer } = $derived(narrow(group, selections));
  const amount = $derived(amountField(offer));
  const [min, max] = $derived([Number(offer.min), Number(offer.max)]);
  const action = $derived(amount ? { ...offer, [amount]: typedAmount ?? min } : offer);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    send(action);
  }
</script>

<form aria-label={label(group.type)} onsubmit={submit}>
  {#each choices as { field, values, chosen } (field)}
    <label class="field">
      {label(field)}
      <select
        bind:value={
          () => values.indexOf(chosen), (index) => (selections = { ...selections, [field]: values[index] })
        }
      >
        {#each values as value, index (index)}<option value={index}>
            {phrase(field, value, names)}
          </option>{/each}
      </select>
    </label>
  {/each}
  {#if amount}
    <label class="field">
      {label(amount)} ({min}–{max})
      <input
        type="number"
        inputmode="numeric"
        required
        {min}
        {max}
        value={min}
        oninput={({ currentTarget }) => (typedAmount = currentTarget.valueAsNumber)}
      />
    </label>
  {/if}
  <button class={["button", { primary: !offer.optional }]} disabled={busy}>
    {label(group.type)}
    {#if group.offers.length === 1}{details({ ...ownFields(offer), [amount ?? ""]: null }, names)}{/if}
  </button>
</form>

<style>
  form {
    display: flex;
    flex: 1 1 100%;
    flex-wrap: wrap;
    align-items: end;
    gap: var(--space-2);
  }
  form > * {
    flex: 1 1 5.5rem;
  }
</style>
