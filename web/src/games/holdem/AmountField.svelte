<script lang="ts">
  import { editableAmount, type Unit } from "../../app/amounts";
  import { amountProblem, MOST_CHIPS } from "./options/limits";

  /** A field for an amount in the table's unit. It holds text, since a number field cannot take "0,50" everywhere. */
  interface Props {
    label: string;
    /** Bindable. */
    text: string;
    unit: Unit | undefined;
    /** What an empty field stands for. Without it the field is required. */
    usual?: number;
    min?: number;
    max?: number;
    /** The error to show when the amount conflicts with other fields. */
    problem?: string;
  }

  let { label, text = $bindable(), unit, usual, min = 1, max = MOST_CHIPS, problem }: Props = $props();
  const fault = $derived((text.trim() && amountProblem(text, unit, min, max)) || problem);
</script>

<label class="field">
  <span>{label}</span>
  <input
    inputmode="decimal"
    autocomplete="off"
    placeholder={usual === undefined ? undefined : editableAmount(usual, unit)}
    required={usual === undefined}
    bind:value={text}
    {@attach (input: HTMLInputElement) => input.setCustomValidity(fault ?? "")}
  />
</label>

<style>
  label {
    flex: 1;
    align-self: end;
  }
  /* A message under one field must not push its neighbours down. */
  :global(:has(> .field > .problem)) > label {
    align-self: start;
  }
</style>
