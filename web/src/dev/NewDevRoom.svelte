<script lang="ts">
  import { untrack } from "svelte";
  import { catalog } from "../app/catalog.svelte";
  import { Task } from "../app/task.svelte";
  import Problem from "../widgets/Problem.svelte";
  import { startDevRoom, type DevRoom } from "./dev-room";

  let { first, onstart }: { first?: string; onstart: (devRoom: DevRoom) => void } = $props();
  const games = catalog.playable ?? [];
  let game = $state.raw(untrack(() => games.find(({ id }) => id === first) ?? games[0]));
  let seats = $derived(game?.min_players ?? 1);
  let options = $state({});
  const task = new Task();
</script>

{#if game}
  {const { id, min_players, max_players, options: defaults, options_schema: schema } = $derived(game)}
  <form class="stack" onsubmit={task.submit(async () => onstart(await startDevRoom(id, seats, options)))}>
    <label class="field">
      Game
      <select bind:value={() => game, (chosen) => ([game, options] = [chosen, {}])}>
        {#each games as offered (offered.id)}<option value={offered}>{offered.name}</option>{/each}
      </select>
    </label>
    <label class="field">
      Seats to fill
      <input type="number" required min={min_players} max={max_players} bind:value={seats} />
    </label>
    {#key id}
      {#await catalog.load(id) then { Options }}<Options
          bind:options
          {defaults}
          {schema}
          script={catalog.summary(id) ?? {}}
        />{/await}
    {/key}
    <Problem {task} />
    <button class="button primary" disabled={task.busy}>Start the game</button>
  </form>
{:else}
  <p>This server has no games.</p>
{/if}
