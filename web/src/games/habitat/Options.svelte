<script lang="ts">
  import { m } from "#messages";
  import { list } from "../../app/formats";
  import type { OptionsProps } from "../game";
  import { commitmentsBySeat, plain, playerCounts } from "./files";
  import type { Habitat } from "./game";

  let { options = $bindable() }: OptionsProps<Habitat> = $props();
  options.advanced ??= false;
  const LARGEST_FILE = 16_384;
  const FILES = [
    {
      name: "puzzle",
      label: m.habitat_puzzle_file(),
      note: m.habitat_your_own_map_and_clues(),
    },
    {
      name: "sealed",
      label: m.habitat_sealed_map_file(),
      note: m.habitat_map_toml_from_parlor_habitat(),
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
    const fault = faultOf(name, file.name, plain(text), suited);
    problem = fault ? { name, text: fault } : undefined;
    if (fault) return;
    counts = suited;
    options = { advanced: false, [name]: text, ...(counts.length > 1 && { players: counts.at(-1) }) };
  }

  /** This also keeps a seat's secret file from being sent to the server by mistake. */
  function faultOf(name: FileKind, file: string, text: string, [players = 0]: number[]): string | undefined {
    if (!text.includes("terrain")) return m.habitat_file_does_not_hold_map({ file });
    if (name === "sealed" && /^\s*clues\s*=/m.test(text))
      return m.habitat_file_holds_clues_choose_map({ file });
    if (players >= 2) return undefined;
    if (name === "sealed") return m.habitat_file_is_not_sealed_map({ file });
    return text.includes("commitments")
      ? m.habitat_file_is_sealed_map_load({ file })
      : m.habitat_file_needs_3_to_5({ file });
  }
</script>

{#if !options.puzzle && !options.sealed}
  <fieldset>
    <legend>{m.habitat_clues()}</legend>
    <div class="choices">
      <label>
        <input
          type="radio"
          name="advanced"
          value={false}
          bind:group={options.advanced}
        />{m.habitat_standard()}
      </label>
      <label>
        <input
          type="radio"
          name="advanced"
          value={true}
          bind:group={options.advanced}
        />{m.habitat_advanced()}
      </label>
    </div>
    {#if options.advanced}<p class="muted">{m.habitat_adds_black_structures_and_clues()}</p>{/if}
  </fieldset>
{:else if counts.length > 1}
  <fieldset>
    <legend>
      {m.habitat_this_puzzle_is_for_counts({ counts: list(counts.map(String), "disjunction") })}
    </legend>
    <div class="choices">
      {#each counts as count (count)}
        <label>
          <input
            type="radio"
            name="players"
            value={count}
            bind:group={options.players}
          />{m.habitat_count_players({ count })}
        </label>
      {/each}
    </div>
  </fieldset>
{:else}
  <p><b>{m.habitat_this_puzzle_is_for_exactly({ count: counts[0] ?? 0 })}</b></p>
{/if}
<details>
  <summary>{m.habitat_more()}</summary>
  <div class="stack">
    {#each FILES as { name, label, note } (name)}
      {#if options[name]}
        <p class="row">
          <span class="grow">{m.habitat_label_loaded({ label })}</span>
          <button type="button" class="button small" onclick={() => (options = { advanced: false })}>
            {m.habitat_remove()}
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
