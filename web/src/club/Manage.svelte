<script lang="ts">
  import type { SavedSettings } from "@parlor/client";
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

<Dialog title="Manage the club" {onclose}>
  <p class="row">
    <strong class="grow truncate">{club.view.name}</strong>
    <button class="button small" aria-label="Rename the club" onclick={() => (renaming = true)}>
      Rename
    </button>
  </p>
  <label class="row">
    <input
      type="checkbox"
      checked={club.view.needs_approval}
      onchange={({ currentTarget }) => setApproval(currentTarget)}
    />
    An admin lets each newcomer in
  </label>
  <Problem {task} />

  <section><Seasons {club} /></section>

  <section>
    <h3>Saved settings</h3>
    {#each club.view.settings as saved (`${saved.game} ${saved.name}`)}
      <div class="row">
        <p class="grow truncate">{saved.name} <span class="muted">{catalog.title(saved)}</span></p>
        <Confirm
          class="small quiet danger"
          label="Delete {saved.name}"
          question="Delete “{saved.name}”?"
          consequence="The nights that were played with these settings stay."
          verb="Delete"
          action={() => forget(saved)}
        >
          Delete
        </Confirm>
      </div>
    {/each}
    <p class="muted">
      Save or change them in the form that starts a game. Any member can start them with one tap.
    </p>
  </section>

  <section>
    <Confirm
      class="danger"
      question="Delete {club.view.name}?"
      consequence="Its standings, nights and balances are deleted for everyone. This cannot be undone."
      verb="Delete for good"
      action={deleteClub}
    >
      Delete the club
    </Confirm>
  </section>
</Dialog>

{#if renaming}
  <NameDialog
    title="Rename the club"
    label="Name of the club"
    first={club.view.name}
    verb="Rename"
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
