<script lang="ts">
  let { label, note, on = $bindable() }: { label: string; note?: string; on: boolean | undefined } = $props();
</script>

<label class="row">
  <span class="grow">
    {label}
    {#if note}<small class="muted">{note}</small>{/if}
  </span>
  <input type="checkbox" bind:checked={() => on ?? false, (checked) => (on = checked)} />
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
