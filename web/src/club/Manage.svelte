<script lang="ts">
  import type { SavedSettings } from "@parlor/client";
  import { m } from "#messages";
  import { catalog } from "../app/catalog.svelte";
  import { router } from "../app/router.svelte";
  import { Task } from "../app/task.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import NameDialog from "../widgets/NameDialog.svelte";
  import Problem from "../widgets/Problem.svelte";
  import type { OpenClub } from "./open-club.svelte";
  import Seasons from "./Seasons.svelte";

  let { club, onclose }: { club: OpenClub; onclose: () => void } = $props();
  let renaming = $state(false);
  const task = new Task();

  const forget = ({ game, name }: SavedSettings) =>
    club.after(club.api.saveSettings(club.id, { game, name: name ?? undefined }));

  async function setApproval(box: HTMLInputElement) {
    await task.run(() => club.change({ type: "set_approval", needs_approval: box.checked }));
    box.checked = club.view.needs_approval;
  }

  async function deleteClub() {
    await club.api.delete(club.id);
    router.go("/");
  }
</script>

<Dialog title={m.club_manage_the_club()} {onclose}>
  <p class="row">
    <strong class="grow truncate">{club.view.name}</strong>
    <button class="button small" aria-label={m.club_rename_the_club()} onclick={() => (renaming = true)}>
      {m.club_rename()}
    </button>
  </p>
  <label class="row">
    <input
      type="checkbox"
      checked={club.view.needs_approval}
      onchange={({ currentTarget }) => setApproval(currentTarget)}
    />
    {m.club_admin_lets_each_newcomer_in_label()}
  </label>
  <Problem {task} />

  <section><Seasons {club} /></section>

  <section>
    <h3>{m.club_saved_settings()}</h3>
    {#each club.view.settings as saved (`${saved.game} ${saved.name}`)}
      <div class="row">
        <p class="grow truncate">{saved.name} <span class="muted">{catalog.title(saved)}</span></p>
        <Confirm
          class="small quiet danger"
          label={m.club_delete_name({ name: saved.name ?? "" })}
          question={m.club_delete_name_question({ name: saved.name ?? "" })}
          consequence={m.club_nights_that_were_played_with_these()}
          verb={m.club_delete()}
          action={() => forget(saved)}
        >
          {m.club_delete()}
        </Confirm>
      </div>
    {/each}
    <p class="muted">
      {m.club_save_or_change_them_in_form()}
    </p>
  </section>

  <section>
    <Confirm
      class="danger"
      question={m.club_delete_name_question_other({ name: club.view.name })}
      consequence={m.club_its_standings_nights_and_balances()}
      verb={m.club_delete_for_good()}
      action={deleteClub}
    >
      {m.club_delete_the_club()}
    </Confirm>
  </section>
</Dialog>

{#if renaming}
  <NameDialog
    title={m.club_rename_the_club()}
    label={m.club_name_of_the_club()}
    first={club.view.name}
    verb={m.club_rename()}
    action={(name: string) => club.change({ type: "rename", name })}
    onclose={() => (renaming = false)}
  />
{/if}

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    padding-top: var(--space-4);
    border-top: 1px solid var(--border);
  }
  input {
    width: 1.25rem;
    height: 1.25rem;
  }
</style>
