<script lang="ts">
  import { untrack } from "svelte";
  import { m } from "#messages";
  import { MOST_CHIPS } from "./options/limits";

  interface Props {
    label: string;
    /** Bindable. It is undefined while the field is empty, or holds what is no amount at all, such as 0.25. */
    value: number | undefined;
    /** What an empty field stands for. Without it the field is required. */
    usual?: number;
    min?: number;
    max?: number;
    /** The error to show when the value conflicts with other fields. */
    problem?: string;
    /** Hides the label, for a field in an HTML table whose headings already name it. */
    hideLabel?: boolean;
  }

  let { label, value = $bindable(), usual, min = 1, max, problem, hideLabel = false }: Props = $props();

  let typed = $state<number | null | undefined>(untrack(() => value));

  // The form may set or clear the value, as when it suggests new blinds.
  let taken = untrack(() => value);
  $effect(() => {
    if (value !== taken) typed = taken = value;
  });

  // The limit is not set as `max`, because every message about the field would then quote it.
  const tooLarge = $derived((typed ?? 0) > MOST_CHIPS && !max ? m.holdem_that_is_more_than_table() : "");

  // Other fields follow from `value`, and it is sent even if this field is hidden by then.
  function take(number: number | null | undefined) {
    typed = number;
    const isAmount =
      typeof number === "number" &&
      Number.isInteger(number) &&
      number >= min &&
      number <= (max ?? MOST_CHIPS);
    value = taken = isAmount ? number : undefined;
  }
</script>

<label class="field">
  <span class={{ "visually-hidden": hideLabel }}>{label}</span>
  <input
    type="number"
    inputmode="numeric"
    placeholder={usual?.toString()}
    required={usual === undefined}
    {min}
    {max}
    step="1"
    bind:value={() => typed, take}
    {@attach (input: HTMLInputElement) => input.setCustomValidity(problem ?? tooLarge)}
  />
</label>

<style>
  label {
    position: relative;
    flex: 1;
    align-self: end;
  }
  /* A message under one field must not push its neighbours down. */
  :global(:has(> .field > .problem)) > label {
    align-self: start;
  }
</style>
