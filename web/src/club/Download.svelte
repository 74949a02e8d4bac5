<script lang="ts">
  import { m } from "#messages";
  import { download } from "../app/download";
  import { Task } from "../app/task.svelte";
  import type { OpenClub } from "./open-club.svelte";

  let { club, file }: { club: OpenClub; file: "standings" | "nights" | "balances" | "payments" } = $props();
  const LABELS = {
    standings: m.club_download_standings_csv(),
    nights: m.club_download_nights_csv(),
    balances: m.club_download_balances_csv(),
    payments: m.club_download_payments_csv(),
  };

  const task = new Task({ toast: true });

  async function save() {
    const text = await club.api.report(club.id, `${file}.csv`, club.selection);
    // Reading the answer as text drops the byte order mark, which Excel needs.
    download(`${club.view.name} ${file}.csv`, `\ufeff${text}`);
  }
</script>

<button class="button small" disabled={task.busy} onclick={() => task.run(save)}>
  {LABELS[file]}
</button>

<style>
  button {
    justify-self: start;
  }
</style>
