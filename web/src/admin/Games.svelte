<script lang="ts">
  import type { GameSummary } from "@parlor/client";
  import { catalog } from "../app/catalog.svelte";
  import { Task } from "../app/task.svelte";
  import { toasts } from "../app/toasts.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import Problem from "../widgets/Problem.svelte";
  import type { AdminApi } from "./api";
  import { gameFiles } from "./game-files";
  import List from "./List.svelte";
  import { Pages } from "./pages.svelte";

  let { api }: { api: AdminApi } = $props();
  let fileField: HTMLInputElement;
  let folderField: HTMLInputElement;
  const task = new Task();
  const pages = new Pages<GameSummary>(async () => [await api.games(), null]);
  const refresh = () => Promise.all([pages.reload(), catalog.refresh()]);

  async function onchange({ currentTarget: field }: { currentTarget: HTMLInputElement }) {
    const chosen = [...(field.files ?? [])];
    // The same file can then be chosen again, once it has been mended.
    field.value = "";
    if (chosen.length === 0) return;
    await task.run(async () => {
      const { name } = await api.upload(await gameFiles(chosen));
      await refresh();
      toasts.show(`${name} is ready to play.`);
    });
  }
</script>

<section class="panel stack">
  <h2>Uploaded games</h2>
  <List label="Games" {pages} empty="There are none yet.">
    {#snippet about({ id, name, version }: GameSummary)}
      <strong>{name}</strong>
      <p class="muted">{id} · version {version?.slice(0, 8)}</p>
    {/snippet}
    {#snippet controls({ id, name }: GameSummary)}
      <Confirm
        class="small danger"
        label="Remove {name}"
        question="Remove {name}?"
        consequence="Nobody can start it any more. Its running games and replays go on working."
        verb="Remove"
        action={() => api.removeGame(id).then(refresh)}
      >
        Remove
      </Confirm>
    {/snippet}
  </List>
</section>
<section class="panel stack">
  <h2>Add or update a game</h2>
  <p class="muted">
    Choose a game’s one JavaScript file, or the folder <code>dist</code> that its project builds, or a zip of that.
    A game with the same id is replaced, and its running rooms keep their version.
  </p>
  <Problem {task} />
  <div class="row ways">
    <button class="button primary grow" disabled={task.busy} onclick={() => fileField.click()}>
      {task.busy ? "Uploading…" : "Choose a file"}
    </button>
    <button class="button grow" disabled={task.busy} onclick={() => folderField.click()}>
      Choose a folder
    </button>
  </div>
  <input bind:this={fileField} type="file" hidden {onchange} />
  <input bind:this={folderField} type="file" webkitdirectory hidden {onchange} />
</section>

<style>
  .ways {
    flex-wrap: wrap;
  }
  button {
    flex-basis: 12rem;
  }
</style>
