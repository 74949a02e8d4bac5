<script lang="ts">
  import { m } from "#messages";
  import { allClues, inWords, type MapIndex } from "../clues";
  import { setOf, type TokenSet } from "../colours";
  import Badge from "../map/Badge.svelte";
  import Name from "../Name.svelte";
  import type { Clue, Token } from "../types";
  import { NAMES } from "../words";
  import type { Notes } from "./notes.svelte";

  interface Props {
    notes: Notes;
    mapIndex: MapIndex;
    advanced: boolean;
    opponents: TokenSet[];
    tokens: Token[];
    /** The index in `opponents` of the player whose page is open. */
    open: number;
    onpreview: (clue: Clue) => void;
  }

  let { notes, mapIndex, advanced, opponents, tokens, open = $bindable(), onpreview }: Props = $props();
  const pages = $derived(
    opponents.map((set) => {
      const theirs = notes.automatic ? tokens.filter((token) => setOf(opponents, token) === set) : [];
      const lines = allClues(advanced).map((clue) => {
        const proof = mapIndex.contradiction(clue, theirs);
        return { clue, proof, possible: !proof && !notes.isCrossed(set.index, clue) };
      });
      // Only clues that the tokens rule out move to the bottom, so that a line does not move when it is tapped.
      lines.sort((a, b) => Number(Boolean(a.proof)) - Number(Boolean(b.proof)));
      return { set, lines, left: lines.filter(({ possible }) => possible).length };
    }),
  );
  const page = $derived(pages[open]);
</script>

<div
  class="choices"
  style:--columns={pages.length === 4 ? 2 : Math.min(pages.length, 3)}
  role="radiogroup"
  aria-label={m.habitat_whose_clue()}
  data-repeatable
>
  {#each pages as { set, left }, place (set.index)}
    <label>
      <input type="radio" name="page" value={place} bind:group={open} />
      <Name text={set.name} />
      <small><Badge index={set.index} /> {m.habitat_clues_left({ count: left })}</small>
    </label>
  {/each}
</div>
<label class="row">
  <input type="checkbox" bind:checked={notes.automatic} />{m.habitat_cross_out_what_their_tokens()}
</label>
{#if page}
  <ul aria-label={m.habitat_possible_clues_of_name({ name: page.set.name })}>
    {#each page.lines as { clue, proof, possible } (clue)}
      <li class="row">
        <label class="row grow" data-repeatable>
          <input
            type="checkbox"
            checked={possible}
            disabled={Boolean(proof)}
            onchange={() => notes.toggle(page.set.index, clue)}
          />
          <span class={["grow", { crossed: !possible }]}>{inWords(clue)}</span>
          {#if proof}<small class="tag">{NAMES[proof.kind]} {proof.space}</small>{/if}
        </label>
        <button
          class="button small quiet"
          aria-label={m.habitat_show_on_map_text({ text: inWords(clue) })}
          onclick={() => onpreview(clue)}
        >
          {m.habitat_show()}
        </button>
      </li>
    {/each}
  </ul>
{/if}

<style>
  .choices {
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
  }
  .choices label {
    grid-template-columns: minmax(0, 1fr);
    min-width: 0;
    padding: 2px var(--space-1);
    line-height: 1.25;
  }
  .choices small {
    font-size: var(--text-xs);
    white-space: nowrap;
  }
  label {
    font-size: var(--text-sm);
  }
  li {
    border-top: 1px solid var(--border);
  }
  li label {
    min-height: 2.5rem;
  }
  [type="checkbox"] {
    flex: none;
    width: 1.25rem;
    height: 1.25rem;
  }
  .crossed {
    color: var(--text-muted);
    text-decoration: line-through;
  }
  button {
    color: var(--accent);
  }
</style>
