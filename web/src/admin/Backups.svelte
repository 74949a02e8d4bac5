<script lang="ts">
  import { m } from "#messages";
  import { MOMENT } from "../app/dates";
  import { download } from "../app/download";
  import { Task } from "../app/task.svelte";
  import { toasts } from "../app/toasts.svelte";
  import Problem from "../widgets/Problem.svelte";
  import type { AdminApi } from "./api";
  import { size } from "./format";
  import List from "./List.svelte";
  import { Pages } from "./pages.svelte";
  import type { BackupFile, BackupList, BackupSchedule } from "./types";

  const INTERVALS = {
    [m.admin_never()]: null,
    [m.admin_every_hour()]: 1,
    [m.admin_every_6_hours()]: 6,
    [m.admin_every_day()]: 24,
    [m.admin_every_week()]: 168,
  };

  let { api }: { api: AdminApi } = $props();
  let list = $state.raw<BackupList>();
  let schedule = $state<BackupSchedule>();
  const [saving, making, fetching] = [new Task(), new Task(), new Task({ toast: true })];
  const pages = new Pages<BackupFile>(async () => {
    list = await api.backups();
    schedule ??= { ...list.schedule };
    return [list.files, null];
  });

  async function save(schedule: BackupSchedule) {
    await api.schedule(schedule);
    await pages.reload();
    toasts.show(m.admin_the_schedule_is_saved());
  }
</script>

{#if list && schedule}
  {const hours = $derived(list.schedule.every_hours)}
  <form class="panel stack" onsubmit={saving.submit(() => save(schedule!))}>
    <h2>{m.admin_schedule()}</h2>
    {#if hours === null}<p class="warning">{m.admin_no_backups_are_made_unless()}</p>{/if}
    <div class="row">
      <label class="field grow">
        {m.admin_how_often()}
        <select bind:value={schedule.every_hours}>
          {#each Object.entries(INTERVALS) as [name, value] (name)}<option {value}>{name}</option>{/each}
          {#if !Object.values(INTERVALS).includes(hours)}<option value={hours}>
              {m.admin_every_hours_hours({ hours: hours ?? 0 })}
            </option>{/if}
        </select>
      </label>
      <label class="field grow">
        {m.admin_how_many_to_keep()}
        <input type="number" min="1" max="1000" required bind:value={schedule.keep} />
      </label>
    </div>
    <Problem task={saving} />
    <button class="button" disabled={saving.busy}>{m.admin_save_the_schedule()}</button>
  </form>
{/if}
<section class="panel stack">
  <h2>{m.admin_backups()}</h2>
  {#if list?.last_failure}<p class="problem" role="alert">
      {m.admin_last_backup_failed_last_failure({ last_failure: list.last_failure })}
    </p>{/if}
  <List label={m.admin_backups()} {pages} empty={m.admin_there_are_none_yet()}>
    {#snippet about({ made_at, bytes }: BackupFile)}
      <strong>{MOMENT.format(made_at)}</strong>
      <p class="muted">{size(bytes)} · {m.admin_checked()}</p>
    {/snippet}
    {#snippet controls({ name }: BackupFile)}
      <button
        class="button small"
        disabled={fetching.busy}
        onclick={() => fetching.run(async () => download(name, await api.download(name)))}
      >
        {m.admin_download()}
      </button>
    {/snippet}
  </List>
  {#if list}
    <Problem task={making} />
    <button
      class="button primary"
      disabled={making.busy}
      onclick={() => making.run(() => api.backUp().then(pages.reload))}
    >
      {m.admin_back_up_now()}
    </button>
    <p class="muted folder">
      {m.admin_they_are_in_folder_keep({ folder: list.folder })}
    </p>
  {/if}
</section>

<style>
  .folder {
    overflow-wrap: anywhere;
  }
  form .row {
    align-items: end;
  }
  form label {
    flex-basis: 50%;
  }
</style>
