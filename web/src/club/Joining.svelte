<script lang="ts">
  import { ClubApi, type ClubPreview } from "@parlor/client";
  import { m } from "#messages";
  import NameField from "../account/NameField.svelte";
  import { router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import Page from "../widgets/Page.svelte";
  import Problem from "../widgets/Problem.svelte";

  let { id, preview, onchange }: { id: string; preview: ClubPreview; onchange: () => Promise<void> } =
    $props();
  let name = $state("");
  const task = new Task();

  async function join() {
    await session.identify(name, router.invitation);
    await new ClubApi(session.api).join(id, router.invite);
    await onchange();
  }

  async function withdraw() {
    await new ClubApi(session.api).change(id, { type: "leave" });
    await onchange();
  }
</script>

<Page title={m.club_join_name({ name: preview.name })} narrow>
  <form class="panel stack" onsubmit={task.submit(preview.role === "applicant" ? withdraw : join)}>
    <div class="about">
      <h1>{preview.name}</h1>
      <p class="muted">{m.club_members_see_this_clubs_games()}</p>
    </div>
    {#if preview.role === "applicant"}
      <p class="about" role="status">{m.club_you_have_asked_to_join()}</p>
      <Problem {task} />
      <button class="button quiet" disabled={task.busy}>{m.club_take_the_request_back()}</button>
    {:else}
      <NameField bind:name />
      <Problem {task} />
      <button class="button primary" disabled={task.busy}>
        {preview.admits ? m.club_join_the_club() : m.club_ask_to_join()}
      </button>
      {#if !session.user}<p class="muted about">{m.club_already_member_with_account_log()}</p>{/if}
    {/if}
  </form>
</Page>

<style>
  .about {
    display: grid;
    gap: var(--space-2);
    text-align: center;
  }
</style>
