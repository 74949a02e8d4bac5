<script lang="ts">
  import { catalog } from "../app/catalog.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import ThemeToggle from "../widgets/ThemeToggle.svelte";
  import NewParty from "./NewParty.svelte";
  import { lastParty, type Party } from "./party";
  import Seats from "./Seats.svelte";

  const last = lastParty();
  let party = $state.raw(last);
  let choosing = $state(!last);

  function show(started: Party) {
    party = started;
    choosing = false;
  }
</script>

<svelte:head><title>Development · Parlor</title></svelte:head>

<div class="dev">
  <header class="row">
    <a class="button quiet icon" href="/">
      <img src="/favicon.svg" alt="Parlor home" width="28" height="28" />
    </a>
    <h1 class="grow truncate">{party ? `${catalog.name(party.game)}: every seat` : "Development"}</h1>
    <ThemeToggle />
    <button class="button small primary" onclick={() => (choosing = true)}>New room</button>
  </header>
  {#if party}{#key party}<Seats {party} />{/key}{/if}
</div>

{#if choosing}
  <Dialog title="A room with every seat" onclose={() => (choosing = false)}>
    <NewParty first={party?.game} onstart={show} />
  </Dialog>
{/if}

<style>
  .dev {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100dvh;
  }
  header {
    padding: 1px var(--space-2);
    border-bottom: 1px solid var(--border);
    background: var(--surface);
  }
  h1 {
    font-size: var(--text-lg);
  }
</style>
