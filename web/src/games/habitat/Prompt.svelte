<script lang="ts">
  import type { Snippet } from "svelte";
  import { m } from "#messages";
  import { choicesAt, instruction, obstacle, type Move } from "./choices";
  import type { MapIndex } from "./clues";
  import type { TokenSet } from "./colours";
  import Badge from "./map/Badge.svelte";
  import Name from "./Name.svelte";
  import type { Namer } from "./story";
  import type { Seat, Space, View } from "./types";
  import { aToken } from "./words";

  interface Props {
    view: View;
    seat: Seat | null;
    mapIndex: MapIndex;
    sets: TokenSet[];
    moves: Move[];
    selected: Space | undefined;
    /** The text that describes the latest turn. */
    latest: string;
    /** Whether that turn is still being animated. */
    staging: boolean;
    name: Namer;
    onmove: (move: Move) => void;
    /** This is shown under the headline, once the latest turn's animation has ended. */
    children: Snippet;
  }

  let { view, seat, mapIndex, sets, moves, selected, latest, staging, name, onmove, children }: Props =
    $props();
  let buttons = $state<HTMLElement>();
  const choices = $derived(selected && seat !== null ? choicesAt(selected, moves, view, seat, sets) : []);
  const groups = $derived(
    [...new Set(choices.map(({ move }) => move.type))].map((type) =>
      choices.filter(({ move }) => move.type === type),
    ),
  );
  const choosing = $derived(view.waiting?.for === "move" && choices.length > 0);
  const headline = $derived.by(() => {
    const { waiting } = view;
    if (staging || !waiting) return latest;
    if (waiting.seat === seat) return choosing ? m.habitat_your_turn() : instruction(view);
    const who = name({ seat: waiting.seat });
    if (waiting.for === "answer") return m.habitat_waiting_for_who_s_keeper({ who, space: waiting.space });
    return waiting.for === "move"
      ? m.habitat_who_is_choosing_move({ who })
      : m.habitat_who_is_placing_token({ who, token: aToken(waiting.kind) });
  });

  export function focus() {
    buttons?.querySelector("button")?.focus();
  }
</script>

<div class="prompt">
  <div class={["words", { choosing }]}>
    <p class={["headline", { yours: moves.length > 0 }]} role="status">{headline}</p>
    {#if !staging}{@render children()}{/if}
    {#if selected}
      <p class="muted" aria-live="polite">
        <b>{selected}</b>: {mapIndex.describe(selected)}.
        {#if moves.length > 0}{obstacle(
            selected,
            choices.map(({ move }) => move),
            view,
          )}{/if}
      </p>
    {/if}
  </div>
  {#if selected}
    <div class="buttons" bind:this={buttons}>
      {#each groups as group (group[0]?.move.type)}
        <div class={group[0]?.move.type}>
          {#each group as { move, set, label }, index (index)}
            <button
              class={["button small", { primary: move.type !== "question" }]}
              onclick={() => onmove(move)}
            >
              {#if move.type === "question"}
                <span class="verb"><Badge index={set?.index ?? 0} /> {m.habitat_ask()}</span>
                <Name text={set?.name ?? ""} />
              {:else}
                {#if move.type !== "search"}<Badge kind={move.type} index={set?.index ?? 0} />{/if}
                {label}
              {/if}
            </button>
          {/each}
        </div>
      {/each}
    </div>
  {:else if !staging}
    {#if moves.length > 0 && view.waiting?.for === "token"}<p class="muted">
        {m.habitat_pick_any_space_with_dot()}
      </p>{/if}
    <p class="muted" aria-live="polite">{latest}</p>
  {/if}
</div>

<style>
  /* Under the map, the table fixes this height, so that the map keeps still. */
  .prompt {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: var(--space-1);
    height: var(--prompt-height, auto);
    min-height: 7.5rem;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }
  p {
    line-height: 1.25;
  }
  .headline {
    font-size: 0.9375rem;
    font-weight: 700;
  }
  .words {
    display: grid;
    gap: var(--space-1);
  }
  /* The texts run on in the same lines, which leaves space for two rows of buttons. */
  .words.choosing {
    display: block;
    font-size: var(--text-sm);
    line-height: 1.25;
  }
  .choosing p {
    display: inline;
  }
  .yours {
    color: var(--accent);
  }
  .buttons {
    display: flex;
    gap: var(--space-1);
  }
  /* The buttons take at most two rows, however many players there are and however long their names. */
  .buttons div {
    display: grid;
    flex: 1;
    grid-auto-columns: minmax(0, auto);
    grid-auto-flow: column;
    gap: var(--space-1);
    min-width: 0;
  }
  .buttons :is(.question, .search):has(button + button) {
    grid-template-rows: repeat(2, auto);
  }
  .buttons .question + .search:not(:has(button + button)) {
    flex: 0 0 min-content;
    grid-auto-columns: auto;
  }
  .buttons button {
    gap: var(--space-1);
    padding: 0 6px;
    overflow-wrap: normal;
  }
  .verb {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }
  /* A long name gets a line of its own. */
  .question button {
    flex-wrap: wrap;
    align-content: center;
    row-gap: 0;
    min-width: 0;
    font-size: 0.8125rem;
  }
</style>
