<script lang="ts">
  import type { ClubChange, ClubPerson, ClubRole } from "@parlor/client";
  import { Task } from "../app/task.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import Problem from "../widgets/Problem.svelte";
  import type { OpenClub } from "./open-club.svelte";

  let { club, person, onclose }: { club: OpenClub; person: ClubPerson; onclose: () => void } = $props();

  const NEXT_ROLES: Record<ClubRole, [ClubRole, string]> = {
    admin: ["member", "Make an ordinary member"],
    member: ["admin", "Make an admin"],
    applicant: ["member", "Let in"],
    visitor: ["member", "Add to the club"],
    removed: ["member", "Let back in"],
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
        question="Remove {person.name}?"
        consequence="Their results stay in the books. They still have the club’s link, so from now on an admin lets each newcomer in."
        verb="Remove"
        action={() => apply({ type: "set_role", person: person.id, role: "removed" })}
      >
        Remove
      </Confirm>
    {/if}
  </div>

  {#if others.length > 0}
    <form class="stack" onsubmit={task.submit(() => apply({ type: "merge", person: person.id, into }))}>
      <label class="field">
        The same person as
        <select bind:value={into} required>
          <option value="" disabled>Choose</option>
          {#each others as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </select>
      </label>
      <p class="muted">
        {#if into}
          Both count as {club.nameOf(into)}, with one record, one balance and the higher role. You can undo
          this.
        {:else}
          Merge two entries when someone has played from a second device.
        {/if}
      </p>
      <button class="button" disabled={task.busy}>Merge</button>
    </form>
  {/if}

  {#each person.merged as [id, name] (id)}
    <p class="row">
      <span class="grow">Merged with <strong>{name}</strong></span>
      <button
        class="button small"
        disabled={task.busy}
        onclick={() => task.run(() => apply({ type: "separate", person: id }))}
      >
        Separate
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
