<script lang="ts">
  import { amountField, narrow, ownFields, type Group } from "./controls";
  import Field from "./Field.svelte";
  import { fieldsOf } from "./schema";
  import { details, label, phrase, type Fields, type Names } from "./reading";

  /** A form for many actions of one type, or for one action with an amount or free input. */
  let {
    group,
    names,
    busy,
    send,
  }: { group: Group; names: Names; busy: boolean; send: (action: Fields) => Promise<boolean> } = $props();

  let selections = $state.raw<Fields>({});
  let input = $state.raw<Fields>({});
  /** It rises when the fields are to be emptied. */
  let uses = $state(0);
  let typedAmount = $state<number>();
  const { choices, offer } = $derived(narrow(group, selections));
  const amount = $derived(amountField(offer));
  const [min, max] = $derived([Number(offer.min), Number(offer.max)]);
  const action = $derived(amount ? { ...offer, [amount]: typedAmount ?? min } : offer);
  const free = $derived(fieldsOf(offer.schema));
  /** The example of a text is only there to make the offer valid. */
  const blanks = $derived(
    Object.fromEntries(
      free.map(([name, it]) => [name, it.type === "string" && !it.enum ? (it.default ?? "") : offer[name]]),
    ),
  );
  const fixed = $derived(
    Object.fromEntries(
      Object.entries(ownFields(offer)).filter(([field]) => field !== amount && !(field in blanks)),
    ),
  );

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (await send({ ...action, ...blanks, ...input })) [input, uses] = [{}, uses + 1];
  }
</script>

<form aria-label={label(group.type, names)} onsubmit={submit}>
  {#each choices as { field, values, chosen } (field)}
    <label class="field">
      {label(field, names)}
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
      {label(amount, names)} ({min}–{max})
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
  {#key uses}
    {#each free as [name, schema] (name)}
      <div class={{ wide: schema.type === "string" && !schema.enum }}>
        <Field
          {name}
          {names}
          {schema}
          first={blanks[name]}
          onchange={(value: unknown) => (input = { ...input, [name]: value })}
        />
      </div>
    {/each}
  {/key}
  <button class={["button", { primary: !offer.optional }]} disabled={busy}>
    {label(group.type, names)}
    {#if group.offers.length === 1}{details(fixed, names)}{/if}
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
  .wide {
    flex: 3 1 10rem;
  }
</style>
