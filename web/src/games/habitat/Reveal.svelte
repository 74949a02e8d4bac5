<script lang="ts">
  import type { TokenSet } from "./colours";
  import LaidClues from "./LaidClues.svelte";
  import { endingInWords, findingInWords, type Namer } from "./story";
  import type { Clue, Ending, View } from "./types";

  interface Props {
    view: View;
    ending: Ending;
    opened: { set: TokenSet; clue: Clue }[];
    /** The sets whose clues are laid over the map. */
    laid: number[];
    name: Namer;
  }

  let { view, ending, opened, laid = $bindable(), name }: Props = $props();
  const forfeited = $derived(view.findings?.some(({ seat }) => seat === view.winner));
</script>

<p role="status"><b>{endingInWords(ending, name)}</b></p>
{#if view.findings === null}
  <p class="muted">Waiting for every keeper to open its clue…</p>
{:else if view.findings.length > 0}
  <ul class="problem" aria-label="Audit">
    {#each view.findings as finding, index (index)}<li>{findingInWords(finding, name)}</li>{/each}
    {#if forfeited}<li>So the find does not win the game.</li>{/if}
  </ul>
{:else if view.sealed}
  <p class="muted">The audit found every answer and token true.</p>
{/if}
<LaidClues {opened} bind:laid />
