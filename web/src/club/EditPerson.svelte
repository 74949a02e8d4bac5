<script lang="ts">
  import type { ClubChange, ClubPerson, ClubRole } from "@parlor/client";
  import { m } from "#messages";
  import { mark } from "../app/formats";
  import Marked from "../widgets/Marked.svelte";
  import { Task } from "../app/task.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import Problem from "../widgets/Problem.svelte";
  import type { OpenClub } from "./open-club.svelte";

  let { club, person, onclose }: { club: OpenClub; person: ClubPerson; onclose: () => void } = $props();

  const NEXT_ROLES: Record<ClubRole, [ClubRole, string]> = {
    admin: ["member", m.club_make_an_ordinary_member()],
    member: ["admin", m.club_make_an_admin()],
    applicant: ["member", m.club_let_in()],
    visitor: ["member", m.club_add_to_the_club()],
    removed: ["member", m.club_let_back_in()],
  };

  let into = $state("");
  const task = new Task();
  const [role, verb] = $derived(NEXT_ROLES[person.role ?? "visitor"]);
  const others = $derived(club.books.people.filter(({ id, role }) => id !== person.id && role));
  const apply = (change: ClubChange) => club.change(change).then(onclose);
</script>

<Dialog title={person.name} {onclose}>
  <div class="row">
    <button
      class="button grow"
      disabled={task.busy}
      onclick={() => task.run(() => apply({ type: "set_role", person: person.id, role }))}
    >
      {verb}
    </button>
    {#if person.role !== "removed" && person.id !== club.view.you}
      <Confirm
        class="danger"
        question={m.club_remove_name({ name: person.name })}
        consequence={m.club_their_results_stay_in_books()}
        verb={m.club_remove()}
        action={() => apply({ type: "set_role", person: person.id, role: "removed" })}
      >
        {m.club_remove()}
      </Confirm>
    {/if}
  </div>

  {#if others.length > 0}
    <form class="stack" onsubmit={task.submit(() => apply({ type: "merge", person: person.id, into }))}>
      <label class="field">
        {m.club_the_same_person_as()}
        <select bind:value={into} required>
          <option value="" disabled>{m.club_choose()}</option>
          {#each others as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </select>
      </label>
      <p class="muted">
        {#if into}
          {m.club_both_count_as_name_with_one({ name: club.nameOf(into) })}
        {:else}
          {m.club_merge_two_entries_when_someone()}
        {/if}
      </p>
      <button class="button" disabled={task.busy}>{m.club_merge()}</button>
    </form>
  {/if}

  {#each person.merged as [id, name] (id)}
    <p class="row">
      <span class="grow"><Marked text={m.club_merged_with_name({ name: mark(name) })} /></span>
      <button
        class="button small"
        disabled={task.busy}
        onclick={() => task.run(() => apply({ type: "separate", person: id }))}
      >
        {m.club_separate()}
      </button>
    </p>
  {/each}
  <Problem {task} />
</Dialog>

<style>
  form {
    gap: var(--space-2);
    padding-top: var(--space-4);
    border-top: 1px solid var(--border);
  }
</style>
