<script lang="ts">
  import { ClubApi, type ClubPreview } from "@parlor/client";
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

<Page title="Join {preview.name}" narrow>
  <form class="panel stack" onsubmit={task.submit(preview.role === "applicant" ? withdraw : join)}>
    <div class="about">
      <h1>{preview.name}</h1>
      <p class="muted">Members see this club’s games, standings and balances.</p>
    </div>
    {#if preview.role === "applicant"}
      <p class="about" role="status">You have asked to join. This page opens once an admin lets you in.</p>
      <Problem {task} />
      <button class="button quiet" disabled={task.busy}>Take the request back</button>
    {:else}
      <NameField bind:name />
      <Problem {task} />
      <button class="button primary" disabled={task.busy}>
        {preview.admits ? "Join the club" : "Ask to join"}
      </button>
      {#if !session.user}<p class="muted about">Already a member, with an account? Log in above.</p>{/if}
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
