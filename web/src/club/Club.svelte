<script lang="ts">
  import { catalog } from "../app/catalog.svelte";
  import { session } from "../app/session.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import Icon from "../widgets/Icon.svelte";
  import LinkField from "../widgets/LinkField.svelte";
  import Page from "../widgets/Page.svelte";
  import QrCode from "../widgets/QrCode.svelte";
  import Balances from "./Balances.svelte";
  import Games from "./Games.svelte";
  import Manage from "./Manage.svelte";
  import Members from "./Members.svelte";
  import Nights from "./Nights.svelte";
  import type { OpenClub } from "./open-club.svelte";
  import Standings from "./Standings.svelte";

  let { club }: { club: OpenClub } = $props();

  const PARTS = { Standings, Balances, Nights, Members };
  let part = $state<keyof typeof PARTS>("Standings");
  let dialog = $state<"invite" | "manage">();
  const close = () => (dialog = undefined);

  const Part = $derived(PARTS[part]);
  const path = $derived(`/c/${club.id}#${club.view.invite}`);
  const applicants = $derived(club.books.people.filter(({ role }) => role === "applicant").length);

  // People copy the address bar, so it holds the whole link.
  $effect(() => history.replaceState(null, "", path));
</script>

<Page title={club.view.name}>
  <div class="row title">
    <h1 class="grow">{club.view.name}</h1>
    <div class="row">
      <button class="button small" onclick={() => (dialog = "invite")}><Icon name="share" />Invite</button>
      {#if club.isAdmin}<button class="button small" onclick={() => (dialog = "manage")}>Manage</button>{/if}
    </div>
  </div>

  {#if applicants > 0 && part !== "Members"}
    <p class="warning row" role="status">
      <span class="grow">
        {applicants === 1 ? "Someone has" : `${applicants} people have`} asked to join.
      </span>
      <button class="button small" onclick={() => (part = "Members")}>See who</button>
    </p>
  {/if}

  <Games {club} />

  <div class="stack">
    <div class="choices" role="radiogroup" aria-label="Part of the club" data-repeatable>
      {#each Object.keys(PARTS) as name (name)}
        <label><input type="radio" name="part" value={name} bind:group={part} />{name}</label>
      {/each}
    </div>
    <Part {club} />
  </div>

  {#if !session.user?.username}
    <p class="muted">
      You are a guest, known only to this browser. To keep your {club.isAdmin ? "club" : "record"} on any device,
      tap your name above and make an account.
    </p>
  {/if}
</Page>

{#if dialog === "invite"}
  <Dialog title="Invite to the club" onclose={close}>
    <LinkField link={catalog.origin + path} label="Club link" />
    <div class="ways">
      <QrCode link={catalog.origin + path} alt="QR code of the club’s link" />
      <p class="muted">
        This link never changes, so pin it in your group’s chat.
        {club.view.needs_approval ? "An admin lets each newcomer in." : "Anyone who has it can join."}
      </p>
    </div>
  </Dialog>
{:else if dialog === "manage" && club.isAdmin}
  <Manage {club} onclose={close} />
{/if}

<style>
  .title {
    flex-wrap: wrap;
  }
  h1 {
    flex-basis: auto;
  }
  .choices label {
    padding-inline: var(--space-1);
  }
  .ways {
    display: grid;
    grid-template-columns: 46% minmax(0, 1fr);
    align-items: center;
    gap: var(--space-3);
  }
</style>
