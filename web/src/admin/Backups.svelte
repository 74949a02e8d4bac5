<script lang="ts">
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

  const INTERVALS = { Never: null, "Every hour": 1, "Every 6 hours": 6, "Every day": 24, "Every week": 168 };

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
    toasts.show("The schedule is saved.");
  }
</script>

{#if list && schedule}
  {const hours = $derived(list.schedule.every_hours)}
  <form class="panel stack" onsubmit={saving.submit(() => save(schedule!))}>
    <h2>Schedule</h2>
    {#if hours === null}<p class="warning">No backups are made unless you ask for one.</p>{/if}
    <div class="row">
      <label class="field grow">
        How often
        <select bind:value={schedule.every_hours}>
          {#each Object.entries(INTERVALS) as [name, value] (name)}<option {value}>{name}</option>{/each}
          {#if !Object.values(INTERVALS).includes(hours)}<option value={hours}>
              Every {hours} hours
            </option>{/if}
        </select>
      </label>
      <label class="field grow">
        How many to keep
        <input type="number" min="1" max="1000" required bind:value={schedule.keep} />
      </label>
    </div>
    <Problem task={saving} />
    <button class="button" disabled={saving.busy}>Save the schedule</button>
  </form>
{/if}
<section class="panel stack">
  <h2>Backups</h2>
  {#if list?.last_failure}<p class="problem" role="alert">The last backup failed: {list.last_failure}</p>{/if}
  <List label="Backups" {pages} empty="There are none yet.">
    {#snippet about({ made_at, bytes }: BackupFile)}
      <strong>{MOMENT.format(made_at)}</strong>
      <p class="muted">{size(bytes)} · checked</p>
    {/snippet}
    {#snippet controls({ name }: BackupFile)}
      <button
        class="button small"
        disabled={fetching.busy}
        onclick={() => fetching.run(async () => download(name, await api.download(name)))}
      >
        Download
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
      Back up now
    </button>
    <p class="muted folder">
      They are in {list.folder}. Keep a copy elsewhere, and keep it private: it holds every card and clue.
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
