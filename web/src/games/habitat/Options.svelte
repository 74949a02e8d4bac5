<script lang="ts">
  import type { OptionsProps } from "../game";
  import type { Habitat } from "./game";

  let { options = $bindable() }: OptionsProps<Habitat> = $props();
  options.advanced ??= false;
  const LARGEST_FILE = 16_384;
  const FILES = [
    {
      name: "puzzle",
      label: "Puzzle file",
      note: "Your own map and clues. Others are told that you saw them.",
    },
    {
      name: "sealed",
      label: "Sealed map file",
      note: "The map.toml from “parlor habitat deal”. The server never holds a clue. For people, not bots.",
    },
  ] as const;
  let problem = $state("");

  async function load(name: "puzzle" | "sealed", input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    const text = file.size > LARGEST_FILE ? "" : await file.text().catch(() => "");
    // This also keeps a seat's secret file from being sent to the server by mistake.
    problem = /terrain/i.test(text) ? "" : `${file.name} does not hold a map.`;
    if (name === "sealed" && /^\s*clues\s*=/im.test(text))
      problem = `${file.name} holds clues. Choose map.toml.`;
    if (problem) input.value = "";
    else options = { advanced: false, [name]: text };
  }
</script>

{#if !options.puzzle && !options.sealed}
  <fieldset>
    <legend>Clues</legend>
    <div class="choices">
      <label>
        <input type="radio" name="advanced" value={false} bind:group={options.advanced} />Standard
      </label>
      <label><input type="radio" name="advanced" value={true} bind:group={options.advanced} />Advanced</label>
    </div>
    {#if options.advanced}<p class="muted">Adds black structures, and clues that say “not”.</p>{/if}
  </fieldset>
{/if}
<details>
  <summary>More</summary>
  <div class="stack">
    {#each FILES as { name, label, note } (name)}
      {#if options[name]}
        <p class="row">
          <span class="grow">{label} loaded.</span>
          <button type="button" class="button small" onclick={() => (options = { advanced: false })}>
            Remove
          </button>
        </p>
      {:else}
        <label class="field">
          {label}
          <small class="muted">{note}</small>
          <input type="file" onchange={({ currentTarget }) => load(name, currentTarget)} />
        </label>
      {/if}
    {/each}
    {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
  </div>
</details>

<style>
  summary {
    font-weight: 600;
    line-height: var(--tap);
    cursor: pointer;
  }
  small {
    font-weight: 400;
  }
  [type="file"] {
    padding: var(--space-2);
  }
</style>
