<script lang="ts">
  import { onMount } from "svelte";
  import { m } from "#messages";
  import { numeral, percent } from "../app/formats";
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
      [m.admin_connections(), now.sockets],
      [m.admin_rooms_in_use(), now.rooms_awake],
      [
        m.admin_writes_a_second(),
        numeral((now.records_stored - (from?.records_stored ?? 0)) / seconds, { maximumFractionDigits: 1 }),
      ],
      [m.admin_cpu_of_one_core(), cpu !== null && percent(cpu * 100)],
      [m.admin_memory(), now.memory_bytes !== null && size(now.memory_bytes)],
      [m.admin_database(), now.disk && size(now.disk.database_bytes)],
      [m.admin_backups(), now.disk && size(now.disk.backup_bytes)],
      [m.admin_free_on_the_disk(), now.disk && size(now.disk.free_bytes)],
      [
        m.admin_running_for(),
        minutes < 60 ? m.admin_minutes_min({ minutes }) : `${Math.floor(minutes / 60)} h`,
      ],
      [m.admin_version(), now.version],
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
  <section class="panel stack" aria-label={m.admin_stopped_rooms()}>
    <h2>{m.admin_stopped_rooms()}</h2>
    {#each status.stopped_rooms as { id, cause } (id)}
      <p><code>{id}</code>: {cause}</p>
    {:else}
      <p class="muted">{m.admin_no_fault_has_stopped_room()}</p>
    {/each}
    {#if status.stopped_rooms.length > 0}<p class="muted">{m.admin_restart_tries_them_again()}</p>{/if}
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
