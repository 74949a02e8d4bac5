<script lang="ts">
  import type { ClubPerson, ClubRole, UserId } from "@parlor/client";
  import { router } from "../app/router.svelte";
  import { Task } from "../app/task.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import EditPerson from "./EditPerson.svelte";
  import type { OpenClub } from "./open-club.svelte";
  import Rows from "./Rows.svelte";

  let { club }: { club: OpenClub } = $props();

  const GROUPS: { title: string; roles: ClubRole[]; note?: string }[] = [
    { title: "Asking to join", roles: ["applicant"] },
    { title: "Members", roles: ["admin", "member"] },
    { title: "Visitors", roles: ["visitor"], note: "They are in the books, but cannot see the club." },
    { title: "Removed", roles: ["removed"] },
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
            {#if person.id === club.view.you}<span class="tag">You</span>{/if}
            {#if person.role === "admin"}<span class="tag">Admin</span>{/if}
            {#if person.merged.length > 0}
              <span class="muted">also {person.merged.map(([, name]) => name).join(", ")}</span>
            {/if}
          </p>
          {#if person.role === "applicant"}
            <button class="button small quiet" disabled={task.busy} onclick={() => answer(person, "visitor")}>
              Decline
            </button>
            <button
              class="button small primary"
              disabled={task.busy}
              onclick={() => answer(person, "member")}
            >
              Let in
            </button>
          {:else if club.isAdmin}
            <button
              class="button small"
              aria-label="Edit {person.name}"
              onclick={() => (editing = person.id)}
            >
              Edit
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
    question="Leave {club.view.name}?"
    consequence="Your results and your balance stay in its books."
    verb="Leave"
    action={leave}
  >
    Leave the club
  </Confirm>
</div>

{#if edited && club.isAdmin}<EditPerson {club} person={edited} onclose={() => (editing = undefined)} />{/if}
