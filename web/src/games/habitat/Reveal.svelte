<script lang="ts">
  import type { Snippet } from "svelte";
  import { m } from "#messages";
  import { list } from "../../app/formats";
  import type { TokenSet } from "./colours";
  import LaidClues from "./LaidClues.svelte";
  import { endingInWords, findingInWords, type Namer } from "./story";
  import type { Clue, Ending, View } from "./types";
  import { awaitedKeepers } from "./waiting";

  interface Props {
    view: View;
    ending: Ending;
    opened: { set: TokenSet; clue: Clue }[];
    /** The sets whose clues are laid over the map. */
    laid: number[];
    name: Namer;
    /** This is shown while clues are still to be opened. */
    children: Snippet;
  }

  let { view, ending, opened, laid = $bindable(), name, children }: Props = $props();
  const awaited = $derived(awaitedKeepers(view).map((seat) => name({ seat })));
  const forfeited = $derived(view.findings?.some(({ seat }) => seat === view.winner));
</script>

<p role="status"><b>{endingInWords(ending, name)}</b></p>
{#if view.findings === null}
  <p class="muted">{m.habitat_waiting_for_clues_of_names({ names: list(awaited) })}</p>
  {@render children()}
{:else if view.findings.length > 0}
  <ul class="problem" aria-label={m.habitat_audit()}>
    {#each view.findings as finding, index (index)}<li>{findingInWords(finding, name)}</li>{/each}
    {#if forfeited}<li>{m.habitat_so_find_does_not_win()}</li>{/if}
  </ul>
{:else if view.sealed}
  <p class="muted">{m.habitat_audit_found_every_answer_and_token()}</p>
{/if}
<LaidClues {opened} bind:laid />

<style>
  p {
    margin-bottom: var(--space-1);
    line-height: 1.25;
    overflow-wrap: anywhere;
  }
  b {
    font-size: 0.9375rem;
  }
</style>
