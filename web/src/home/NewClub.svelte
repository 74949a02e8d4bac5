<script lang="ts">
  import { ClubApi } from "@parlor/client";
  import NameField from "../account/NameField.svelte";
  import { router } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import NameDialog from "../widgets/NameDialog.svelte";

  let asking = $state(false);
  let name = $state("");

  async function create(clubName: string) {
    await session.identify(name);
    const { id, invite } = await new ClubApi(session.api).create(clubName);
    router.go(`/c/${id}#${invite}`);
  }
</script>

<section class="panel row">
  <div class="grow">
    <h2>Play every week?</h2>
    <p class="muted">A club has one link for every night, and keeps the standings and who owes whom.</p>
  </div>
  <button class="button" onclick={() => (asking = true)}>Start a club</button>
</section>

{#if asking}
  <NameDialog
    title="Start a club"
    label="Name of the club"
    placeholder="Such as Friday poker"
    verb="Make the club"
    action={create}
    onclose={() => (asking = false)}
  >
    <NameField bind:name />
  </NameDialog>
{/if}

<style>
  section {
    flex-wrap: wrap;
    gap: var(--space-3);
  }
  div {
    flex-basis: 16rem;
  }
</style>
