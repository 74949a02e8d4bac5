<script lang="ts">
  interface Props {
    label: string;
    value: number | undefined;
    /** What an empty field stands for. Without it the field is required. */
    usual?: number;
    min?: number;
    max?: number;
    /** In a table, whose headings already say it. */
    hideLabel?: boolean;
  }

  let { label, value = $bindable(), usual, min = 1, max = 1e12, hideLabel = false }: Props = $props();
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
    bind:value={() => value, (typed) => (value = typed ?? undefined)}
  />
</label>

<style>
  label {
    position: relative;
    flex: 1;
    align-self: end;
  }
</style>
