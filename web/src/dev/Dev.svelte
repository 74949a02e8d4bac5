<script lang="ts">
  import { catalog } from "../app/catalog.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import ThemeToggle from "../widgets/ThemeToggle.svelte";
  import NewDevRoom from "./NewDevRoom.svelte";
  import { keep, lastDevRoom, type DevRoom } from "./dev-room";
  import Seats from "./Seats.svelte";

  const last = lastDevRoom();
  let devRoom = $state.raw(last);
  let choosing = $state(!last);

  /** By seat, the kind of bot that plays it. */
  let bots = $state<(string | undefined)[]>([]);

  function show(started: DevRoom) {
    [devRoom, bots, choosing] = [started, [], false];
  }

  /** After a step back, the bots would at once play the same move again. */
  function move(room: string, isBack: boolean) {
    devRoom &&= keep({ ...devRoom, room });
    if (isBack) bots = [];
  }
</script>

<svelte:head><title>Development · Parlor</title></svelte:head>

<div class="dev">
  <header class="row">
    <a class="button quiet icon" href="/">
      <img src="/favicon.svg" alt="Parlor home" width="28" height="28" />
    </a>
    <h1 class="grow truncate">{devRoom ? `${catalog.name(devRoom.game)}: every seat` : "Development"}</h1>
    <ThemeToggle />
    <button class="button small primary" onclick={() => (choosing = true)}>New room</button>
  </header>
  {#if devRoom}{#key devRoom}<Seats {devRoom} bind:bots onmove={move} />{/key}{/if}
</div>

{#if choosing}
  <Dialog title="A room with every seat" onclose={() => (choosing = false)}>
    <NewDevRoom first={devRoom?.game} onstart={show} />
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
