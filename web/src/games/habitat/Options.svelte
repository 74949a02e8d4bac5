<script lang="ts">
  import type { OptionsProps } from "../game";
  import { commitmentsBySeat, plain, playerCounts } from "./files";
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
  type FileKind = (typeof FILES)[number]["name"];

  let problem = $state<{ name: FileKind; text: string }>();
  let counts = $state<number[]>([]);

  async function load(name: FileKind, input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    const text = file.size > LARGEST_FILE ? "" : await file.text().catch(() => "");
    input.value = "";
    const suited = name === "puzzle" ? playerCounts(text) : [commitmentsBySeat(text).length];
    const fault = faultOf(name, plain(text), suited);
    problem = fault ? { name, text: `${file.name} ${fault}` } : undefined;
    if (fault) return;
    counts = suited;
    options = { advanced: false, [name]: text, ...(counts.length > 1 && { players: counts.at(-1) }) };
  }

  /** This also keeps a seat's secret file from being sent to the server by mistake. */
  function faultOf(name: FileKind, text: string, [players = 0]: number[]): string | undefined {
    if (!text.includes("terrain")) return "does not hold a map.";
    if (name === "sealed" && /^\s*clues\s*=/m.test(text)) return "holds clues. Choose map.toml.";
    if (players >= 2) return undefined;
    if (name === "sealed") return "is not a sealed map. Choose map.toml.";
    return text.includes("commitments")
      ? "is a sealed map. Load it as one, below."
      : "needs 3 to 5 clues, such as “within 1 of water”.";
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
{:else if counts.length > 1}
  <fieldset>
    <legend>This puzzle is for {counts.join(" or ")} players</legend>
    <div class="choices">
      {#each counts as count (count)}
        <label>
          <input type="radio" name="players" value={count} bind:group={options.players} />{count} players
        </label>
      {/each}
    </div>
  </fieldset>
{:else}
  <p><b>This puzzle is for exactly {counts[0]} players.</b></p>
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
        {#if problem?.name === name}<p class="problem" role="alert">{problem.text}</p>{/if}
      {/if}
    {/each}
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
