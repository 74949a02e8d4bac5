<script lang="ts">
  import type { GameTypes, OptionsProps } from "../games/game";
  import { isFields, label, type Fields } from "./reading";

  /** The type of each default value chooses its field. The game itself validates the values. */
  let { options = $bindable(), defaults }: OptionsProps<GameTypes> = $props();

  function set(key: string, value: unknown) {
    options = { ...(options as Fields), [key]: value };
  }

  function setFromJson(key: string, input: HTMLInputElement) {
    try {
      set(key, input.value.trim() === "" ? undefined : JSON.parse(input.value));
      input.setCustomValidity("");
    } catch {
      input.setCustomValidity('Write this as JSON, such as 3, "text" or [1, 2].');
    }
  }
</script>

<div>
  {#each Object.entries(isFields(defaults) ? defaults : {}) as [key, value] (key)}
    {#if typeof value === "boolean"}
      <label class="row">
        <input type="checkbox" checked={value} onchange={(event) => set(key, event.currentTarget.checked)} />
        {label(key)}
      </label>
    {:else}
      <label class="field">
        {label(key)}
        {#if typeof value === "number"}
          <input
            type="number"
            step="any"
            required
            {value}
            oninput={(event) => set(key, event.currentTarget.valueAsNumber)}
          />
        {:else if typeof value === "string"}
          <input {value} oninput={(event) => set(key, event.currentTarget.value)} />
        {:else}
          <input
            value={value === null ? "" : JSON.stringify(value)}
            oninput={(event) => setFromJson(key, event.currentTarget)}
          />
        {/if}
      </label>
    {/if}
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr));
    align-items: end;
    gap: var(--space-3);
  }
  div:empty {
    display: none;
  }
  .row {
    min-height: var(--tap);
  }
</style>
