<script lang="ts">
  import { m } from "#messages";
  import type { Notice } from "../game";
  import CardList from "./CardList.svelte";
  import { type History, tell } from "./story";
  import type { Player } from "./types";
  import type { Units } from "./units";

  interface Props {
    history: History;
    notices: Notice[];
    units: Units;
    /** With the key of an entry, it names whoever had that seat then. */
    nameOf: (player: Player, key: number) => string;
  }

  const { history, notices, units, nameOf }: Props = $props();
  const mostLines = 120;
  const lines = $derived(tell(history, nameOf, units, notices).slice(-mostLines));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
<div class="story" role="log" aria-label={m.holdem_story_of_the_hand()} tabindex="0">
  <div>
    {#each lines as line, index (Number.isInteger(line.key) ? line.key : `notice ${index}`)}
      <p class={line.tone}>
        {line.text}
        <CardList cards={line.cards} />
      </p>
    {/each}
  </div>
</div>

<style>
  /* The direction is reversed, so that the log stays scrolled to the newest line. */
  .story {
    display: flex;
    flex-direction: column-reverse;
    height: 100%;
    overflow-y: auto;
    color: var(--text-muted);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
    scrollbar-width: thin;
    mask-image: linear-gradient(#0000, #000 0.9rem);
  }
  .story:focus-visible {
    mask-image: none;
  }
  .story > div {
    padding-top: var(--space-3);
  }
  p:last-child,
  .street,
  .heading {
    color: var(--text);
  }
  .street,
  .heading {
    font-weight: 600;
  }
  .heading {
    margin-top: var(--space-1);
    border-top: 1px solid var(--border);
  }
  p.notice {
    color: var(--accent);
    font-weight: 600;
  }
  p.win {
    color: var(--good);
    font-weight: 600;
  }
</style>
