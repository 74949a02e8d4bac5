<script lang="ts">
  import { m } from "#messages";
  import type { ScoredWord } from "./types";

  let { words }: { words: ScoredWord[] } = $props();
  const scoring = $derived(
    words.filter(({ repeat }) => !repeat).sort((a, b) => b.points - a.points || a.word.localeCompare(b.word)),
  );
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to scroll it) -->
<ul aria-label={m.fourplay_words()} tabindex="0">
  {#each scoring as { word, points } (word)}
    <li>{word} <b>{points}</b></li>
  {:else}
    <li class="none">{m.fourplay_no_words_yet()}</li>
  {/each}
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    align-content: start;
    justify-content: center;
    gap: var(--space-1);
    overflow-y: auto;
  }
  li {
    padding: 0.1rem 0.55rem;
    border-radius: var(--radius-full);
    background: var(--surface-sunken);
    font-size: var(--text-sm);
    font-weight: 600;
    text-transform: uppercase;
    animation: appear var(--slow);
  }
  b {
    color: var(--accent);
  }
  .none {
    background: none;
    color: var(--text-muted);
    text-transform: none;
  }
</style>
