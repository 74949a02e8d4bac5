<script lang="ts">
  import { choicesAt, instruction, obstacle, type Move } from "./choices";
  import type { Atlas } from "./clues";
  import type { TokenSet } from "./colours";
  import Badge from "./map/Badge.svelte";
  import type { Namer } from "./story";
  import type { Seat, Space, View } from "./types";

  interface Props {
    view: View;
    seat: Seat | null;
    atlas: Atlas;
    sets: TokenSet[];
    moves: Move[];
    selected: Space | undefined;
    /** The story of the latest turn. */
    latest: string;
    /** That turn is still being played out. */
    staging: boolean;
    name: Namer;
    onmove: (move: Move) => void;
  }

  let { view, seat, atlas, sets, moves, selected, latest, staging, name, onmove }: Props = $props();
  let buttons = $state<HTMLElement>();
  const choices = $derived(selected && seat !== null ? choicesAt(selected, moves, view, seat, sets) : []);
  const headline = $derived.by(() => {
    const { waiting } = view;
    if (staging || !waiting) return latest;
    if (waiting.seat === seat) return instruction(view);
    const who = name({ seat: waiting.seat });
    if (waiting.for === "answer") return `Waiting for ${who}’s keeper to answer about ${waiting.space}…`;
    return waiting.for === "move" ? `${who} is choosing a move…` : `${who} is placing a ${waiting.kind}…`;
  });

  export function focus() {
    buttons?.querySelector("button")?.focus();
  }
</script>

<div class="prompt">
  <p class={["headline", { yours: moves.length > 0 }]} role="status">{headline}</p>
  {#if selected}
    <p class="muted" aria-live="polite">
      <b>{selected}</b>: {atlas.describe(selected)}.
      {#if moves.length > 0}{obstacle(
          selected,
          choices.map(({ move }) => move),
          view,
        )}{/if}
    </p>
    <div class="buttons" bind:this={buttons}>
      {#each choices as { move, set, label }, index (index)}
        <button class={["button small", { primary: move.type !== "question" }]} onclick={() => onmove(move)}>
          {#if move.type !== "search"}<Badge
              kind={move.type === "cube" ? "cube" : "disc"}
              index={set?.index ?? 0}
            />{/if}
          <span class="truncate">{label}</span>
        </button>
      {/each}
    </div>
  {:else if !staging}
    {#if moves.length > 0 && view.waiting?.for === "token"}<p class="muted">
        Pick any space with a dot.
      </p>{/if}
    <p class="muted" aria-live="polite">{latest}</p>
  {/if}
</div>

<style>
  /* Tall enough for most prompts, so that the map keeps still. */
  .prompt {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: var(--space-1);
    min-height: 7.25rem;
    overflow-wrap: anywhere;
  }
  p {
    line-height: 1.25;
  }
  .headline {
    font-size: 0.9375rem;
    font-weight: 700;
  }
  .yours {
    color: var(--accent);
  }
  .buttons {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
  }
  .buttons button {
    flex: 1 1 auto;
    gap: var(--space-1);
    max-width: 100%;
    min-height: 2.5rem;
    padding: 0 var(--space-2);
  }
</style>
