<script lang="ts">
  import type { GameSummary } from "@parlor/client";
  import { m } from "#messages";
  import { mark } from "../app/formats";
  import Marked from "../widgets/Marked.svelte";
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
      toasts.show(m.admin_name_is_ready_to_play({ name }));
    });
  }
</script>

<section class="panel stack">
  <h2>{m.admin_uploaded_games()}</h2>
  <List label={m.admin_games()} {pages} empty={m.admin_there_are_none_yet()}>
    {#snippet about({ id, name, version }: GameSummary)}
      <strong>{name}</strong>
      <p class="muted">{id} · {m.admin_version_version({ version: version?.slice(0, 8) ?? "" })}</p>
    {/snippet}
    {#snippet controls({ id, name }: GameSummary)}
      <Confirm
        class="small danger"
        label={m.admin_remove_name({ name })}
        question={m.admin_remove_name_question({ name })}
        consequence={m.admin_nobody_can_start_it_any()}
        verb={m.admin_remove()}
        action={() => api.removeGame(id).then(refresh)}
      >
        {m.admin_remove()}
      </Confirm>
    {/snippet}
  </List>
</section>
<section class="panel stack">
  <h2>{m.admin_add_or_update_game()}</h2>
  <p class="muted">
    <Marked code text={m.admin_choose_games_one_java_script({ dist: mark("dist") })} />
  </p>
  <Problem {task} />
  <div class="row ways">
    <button class="button primary grow" disabled={task.busy} onclick={() => fileField.click()}>
      {task.busy ? m.admin_uploading() : m.admin_choose_a_file()}
    </button>
    <button class="button grow" disabled={task.busy} onclick={() => folderField.click()}>
      {m.admin_choose_a_folder()}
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
