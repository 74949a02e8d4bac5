<script lang="ts">
  import type { GameSummary } from "@parlor/client";
  import NameField from "../account/NameField.svelte";
  import { catalog } from "../app/catalog.svelte";
  import { roomPath, router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import HowToPlay from "../room/HowToPlay.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import Problem from "../widgets/Problem.svelte";
  import { playWithAnyone } from "./match";

  let { game, onclose }: { game: GameSummary; onclose: () => void } = $props();
  let name = $state("");
  let options = $state({});
  let listed = $state(false);
  let form: HTMLFormElement;
  const task = new Task();

  async function create() {
    await session.identify(name);
    router.go(roomPath(await session.api.createRoom({ game: game.id, options, listed })));
  }
</script>

<Dialog title={game.name} {onclose}>
  <form bind:this={form} class="stack" onsubmit={task.submit(create)}>
    <NameField bind:name />
    {#await catalog.load(game.id) then { Options }}
      <Options bind:options defaults={game.options} schema={game.options_schema} />
    {:catch}
      <p class="problem">The game’s options could not be loaded. Reload the page to change them.</p>
    {/await}
    <HowToPlay game={game.id} />
    <fieldset>
      <legend>Who can join</legend>
      <div class="choices">
        <label><input type="radio" name="listed" value={false} bind:group={listed} />Invited friends</label>
        <label><input type="radio" name="listed" value={true} bind:group={listed} />Anyone</label>
      </div>
      <p class="muted">
        {listed ? "The room is listed on the home page." : "Private: it takes the link or the code."}
      </p>
    </fieldset>
    <Problem {task} />
    <button class="button primary" disabled={task.busy}>Make the room</button>
    {#if !game.daily}
      <button
        type="button"
        class="button small quiet"
        disabled={task.busy}
        onclick={() => form.reportValidity() && task.run(() => playWithAnyone(game.id, name), form)}
      >
        Play with anyone, on standard rules
      </button>
    {/if}
  </form>
</Dialog>

<style>
  .muted {
    margin-top: var(--space-1);
  }
</style>
