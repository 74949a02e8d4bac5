<script lang="ts">
  import { onMount } from "svelte";
  import { Task } from "../app/task.svelte";
  import Problem from "../widgets/Problem.svelte";
  import type { AdminApi } from "./api";
  import { size } from "./format";
  import Registration from "./Registration.svelte";
  import type { ServerStatus } from "./types";

  const REFRESH_MS = 3000;

  let { api }: { api: AdminApi } = $props();
  let status = $state.raw<ServerStatus>();
  let before = $state.raw<ServerStatus>();
  const task = new Task();

  const refresh = () => task.run(async () => ([before, status] = [status, await api.status()]));
  onMount(() => {
    void refresh();
    const timer = setInterval(() => void (document.hidden || refresh()), REFRESH_MS);
    return () => clearInterval(timer);
  });

  /** Rates are those since the last reading, or at first since the start. */
  function figures(now: ServerStatus): [string, string | number | false | null][] {
    const from = before && before.uptime_seconds < now.uptime_seconds ? before : undefined;
    const seconds = now.uptime_seconds - (from?.uptime_seconds ?? 0);
    const cpu = now.cpu_seconds === null ? null : (now.cpu_seconds - (from?.cpu_seconds ?? 0)) / seconds;
    const minutes = Math.floor(now.uptime_seconds / 60);
    return [
      ["Connections", now.sockets],
      ["Rooms in use", now.rooms_awake],
      ["Writes a second", ((now.records_stored - (from?.records_stored ?? 0)) / seconds).toFixed(1)],
      ["CPU, of one core", cpu !== null && `${Math.round(cpu * 100)}%`],
      ["Memory", now.memory_bytes !== null && size(now.memory_bytes)],
      ["Database", now.disk && size(now.disk.database_bytes)],
      ["Backups", now.disk && size(now.disk.backup_bytes)],
      ["Free on the disk", now.disk && size(now.disk.free_bytes)],
      ["Running for", minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h`],
      ["Version", now.version],
    ];
  }
</script>

<Problem {task} />
{#if status}
  <dl class="panel">
    {#each figures(status).filter(([, value]) => value !== false && value !== null) as [name, value] (name)}
      <div>
        <dt class="muted">{name}</dt>
        <dd>{value}</dd>
      </div>
    {/each}
  </dl>
  <section class="panel stack" aria-label="Stopped rooms">
    <h2>Stopped rooms</h2>
    {#each status.stopped_rooms as { id, cause } (id)}
      <p><code>{id}</code>: {cause}</p>
    {:else}
      <p class="muted">No fault has stopped a room.</p>
    {/each}
    {#if status.stopped_rooms.length > 0}<p class="muted">A restart tries them again.</p>{/if}
  </section>
  <Registration {api} {status} onchange={async () => (status = await api.status())} />
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(8rem, 1fr));
    gap: var(--space-3);
    margin: 0;
  }
  dd {
    margin: 0;
    font-size: var(--text-lg);
    font-weight: 700;
  }
  p {
    overflow-wrap: anywhere;
  }
</style>
