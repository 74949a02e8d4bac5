<script lang="ts">
  import type { OptionsProps } from "../game";
  import type { Holdem } from "./game";

  let { options = $bindable() }: OptionsProps<Holdem> = $props();

  const bigBlind = $derived(options.big_blind ?? 2 * (options.small_blind ?? 5));
  const fields = $derived([
    {
      key: "small_blind",
      label: "Small blind",
      usual: Math.max(1, Math.floor(bigBlind / 2)),
      min: 1,
      max: bigBlind,
    },
    { key: "big_blind", label: "Big blind", usual: bigBlind, min: 1, max: 1e12 },
    { key: "stack", label: "Starting chips", usual: bigBlind * 100, min: 1, max: 1e12 },
    { key: "seats", label: "Seats", usual: 10, min: 2, max: 10 },
    { key: "turn_seconds", label: "Seconds a turn", usual: 30, min: 1, max: 86_400 },
    { key: "pause_seconds", label: "Seconds between hands", usual: 5, min: 0, max: 86_400 },
  ] as const);
</script>

<div class="fields">
  {#each fields as { key, label, usual, min, max } (key)}
    <label class="field">
      {label}
      <input
        type="number"
        inputmode="numeric"
        placeholder={String(usual)}
        {min}
        {max}
        bind:value={() => options[key], (value) => (options = { ...options, [key]: value ?? undefined })}
      />
    </label>
  {/each}
</div>

<style>
  .fields {
    display: grid;
    grid-template-columns: 1fr 1fr;
    align-items: end;
    gap: var(--space-3);
  }
</style>
