<script lang="ts">
  import { m } from "#messages";
  import { capitalised } from "../app/formats";
  import { MOMENT } from "../app/dates";
  import type { AdminApi } from "./api";
  import List from "./List.svelte";
  import { Pages } from "./pages.svelte";
  import type { LoggedAction } from "./types";

  let { api }: { api: AdminApi } = $props();
  const pages = new Pages<LoggedAction>((before) =>
    api.log(before).then(({ actions, next }) => [actions, next]),
  );
  const inWords = (code: string) => capitalised(code.replaceAll("_", " "));
  const ACTIONS: Record<string, string> = {
    upload_game: m.admin_upload_game(),
    remove_game: m.admin_remove_game(),
    back_up: m.admin_back_up(),
    schedule_backups: m.admin_schedule_backups(),
    download_backup: m.admin_download_backup(),
    make_admin: m.admin_make_admin(),
    remove_admin: m.admin_remove_admin(),
    close_room: m.admin_close_room(),
    ban: m.admin_ban(),
    unban: m.admin_unban(),
    reset_password: m.admin_reset_password(),
    erase: m.admin_erase(),
    set_registration_code: m.admin_set_registration_code(),
    open_registration: m.admin_open_registration(),
  };
</script>

<section class="panel stack">
  <h2>{m.admin_what_admins_have_done()}</h2>
  <List label={m.admin_log()} {pages} empty={m.admin_nothing_yet()}>
    {#snippet about({ entry: { at, by, action, subject, outcome }, by_name, subject_name }: LoggedAction)}
      <strong>{ACTIONS[action] ?? inWords(action)}</strong>
      {subject_name ?? subject}
      {#if outcome !== "done"}<span class="tag">
          {outcome ? m.admin_failed_text({ text: inWords(outcome) }) : m.admin_not_finished()}
        </span>{/if}
      <p class="muted">{MOMENT.format(at)} · {by_name ?? by ?? m.admin_the_admin_token()}</p>
    {/snippet}
  </List>
</section>
