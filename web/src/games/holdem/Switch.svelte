<script lang="ts">
  interface Props {
    label: string;
    note?: string;
    /** Bindable. */
    on: boolean | undefined;
    /** The error that keeps the form from being sent. */
    problem?: string;
  }

  let { label, note, on = $bindable(), problem = "" }: Props = $props();
</script>

<label class="row">
  <span class="grow">
    {label}
    {#if note}<small class="muted">{note}</small>{/if}
  </span>
  <input
    type="checkbox"
    bind:checked={() => on ?? false, (checked) => (on = checked)}
    {@attach (input: HTMLInputElement) => input.setCustomValidity(problem)}
  />
</label>

<style>
  label {
    min-height: var(--tap);
    font-weight: 600;
    line-height: 1.25;
  }
  small {
    display: block;
    font-weight: 400;
  }
  input {
    flex: none;
    width: 1.5rem;
    height: 1.5rem;
  }
</style>
