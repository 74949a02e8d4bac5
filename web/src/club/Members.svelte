<script lang="ts">
  import type { ClubPerson, ClubRole, UserId } from "@parlor/client";
  import { m } from "#messages";
  import { router } from "../app/router.svelte";
  import { Task } from "../app/task.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import EditPerson from "./EditPerson.svelte";
  import type { OpenClub } from "./open-club.svelte";
  import Rows from "./Rows.svelte";

  let { club }: { club: OpenClub } = $props();

  const GROUPS: { title: string; roles: ClubRole[]; note?: string }[] = [
    { title: m.club_asking_to_join(), roles: ["applicant"] },
    { title: m.club_members(), roles: ["admin", "member"] },
    { title: m.club_visitors(), roles: ["visitor"], note: m.club_they_are_in_books_but_cannot() },
    { title: m.club_removed(), roles: ["removed"] },
  ];

  let editing = $state<UserId>();
  const edited = $derived(club.books.people.find(({ id }) => id === editing));
  const task = new Task({ toast: true });
  const answer = ({ id }: ClubPerson, role: ClubRole) =>
    task.run(() => club.change({ type: "set_role", person: id, role }));

  async function leave() {
    await club.api.change(club.id, { type: "leave" });
    router.go("/");
  }
</script>

{#each GROUPS as { title, roles, note } (title)}
  {const people = $derived(club.books.people.filter(({ role }) => role && roles.includes(role)))}
  {#if people.length > 0}
    <Rows {title} {note}>
      {#each people as person (person.id)}
        <li>
          <p class="grow">
            <strong>{person.name}</strong>
            {#if person.id === club.view.you}<span class="tag">{m.club_you()}</span>{/if}
            {#if person.role === "admin"}<span class="tag">{m.club_admin()}</span>{/if}
            {#if person.merged.length > 0}
              <span class="muted">
                {m.club_also_names({ names: person.merged.map(([, name]) => name).join(", ") })}
              </span>
            {/if}
          </p>
          {#if person.role === "applicant"}
            <button class="button small quiet" disabled={task.busy} onclick={() => answer(person, "visitor")}>
              {m.club_decline()}
            </button>
            <button
              class="button small primary"
              disabled={task.busy}
              onclick={() => answer(person, "member")}
            >
              {m.club_let_in()}
            </button>
          {:else if club.isAdmin}
            <button
              class="button small"
              aria-label={m.club_edit_name({ name: person.name })}
              onclick={() => (editing = person.id)}
            >
              {m.club_edit()}
            </button>
          {/if}
        </li>
      {/each}
    </Rows>
  {/if}
{/each}

<div>
  <Confirm
    class="small danger"
    question={m.club_leave_name({ name: club.view.name })}
    consequence={m.club_your_results_and_your_balance()}
    verb={m.club_leave()}
    action={leave}
  >
    {m.club_leave_the_club()}
  </Confirm>
</div>

{#if edited && club.isAdmin}<EditPerson {club} person={edited} onclose={() => (editing = undefined)} />{/if}
