<script lang="ts">
  import { m } from "#messages";
  import { inWords } from "./clues";
  import type { TokenSet } from "./colours";
  import Badge from "./map/Badge.svelte";
  import type { Clue } from "./types";

  /** `laid` has the sets whose clues are laid over the map. */
  let { opened, laid = $bindable() }: { opened: { set: TokenSet; clue: Clue }[]; laid: number[] } = $props();
</script>

<ul aria-label={m.habitat_clues_laid_over_map()} data-repeatable>
  {#each opened as { set, clue } (set.index)}
    <li>
      <label class="row">
        <input type="checkbox" value={set.index} bind:group={laid} />
        <Badge index={set.index} />
        <span><b>{set.name}:</b> {inWords(clue)}</span>
      </label>
    </li>
  {/each}
</ul>

<style>
  label {
    min-height: 1.75rem;
    font-size: var(--text-sm);
    line-height: 1.2;
    overflow-wrap: anywhere;
  }
</style>
