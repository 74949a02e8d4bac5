<script lang="ts">
  import { ClubApi } from "@parlor/client";
  import { m } from "#messages";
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
    <h2>{m.play_every_week()}</h2>
    <p class="muted">{m.club_has_one_link_for_every()}</p>
  </div>
  <button class="button" onclick={() => (asking = true)}>{m.start_a_club()}</button>
</section>

{#if asking}
  <NameDialog
    title={m.start_a_club()}
    label={m.name_of_the_club()}
    placeholder={m.such_as_friday_poker()}
    verb={m.make_the_club()}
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
