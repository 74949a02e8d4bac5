<script lang="ts">
  import type { Notice } from "../game";
  import { type History, tell } from "./story";
  import { inkOf } from "./preferences.svelte";
  import type { Player } from "./types";
  import { cardText } from "./wording";

  interface Props {
    history: History;
    notices: Notice[];
    /** With the key of an entry, it names whoever had that seat then. */
    nameOf: (player: Player, key: number) => string;
  }

  const { history, notices, nameOf }: Props = $props();
  const mostLines = 120;
  const lines = $derived(tell(history, nameOf, notices).slice(-mostLines));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
<div class="story" role="log" aria-label="Story of the hand" tabindex="0">
  <div>
    {#each lines as line, index (Number.isInteger(line.key) ? line.key : `notice ${index}`)}
      <p class={line.tone}>
        {line.text}
        {#each line.cards ?? [] as card (card)}
          <b style:color={inkOf(card)}>{cardText(card)}</b>
        {/each}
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
  b {
    margin-right: 3px;
    padding: 0 4px;
    border-radius: 4px;
    background: #fffdf8;
    box-shadow: inset 0 0 0 1px #0003;
  }
</style>
