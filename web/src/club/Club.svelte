<script lang="ts">
  import { m } from "#messages";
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

  const PARTS = { standings: Standings, balances: Balances, nights: Nights, members: Members };
  const TITLES = {
    standings: m.club_standings(),
    balances: m.club_balances(),
    nights: m.club_nights(),
    members: m.club_members(),
  };
  let part = $state<keyof typeof PARTS>("standings");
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
      <button class="button small" onclick={() => (dialog = "invite")}>
        <Icon name="share" />{m.club_invite()}
      </button>
      {#if club.isAdmin}<button class="button small" onclick={() => (dialog = "manage")}>
          {m.club_manage()}
        </button>{/if}
    </div>
  </div>

  {#if applicants > 0 && part !== "members"}
    <p class="warning row" role="status">
      <span class="grow">
        {m.club_count_people_have_asked_to_join({ count: applicants })}
      </span>
      <button class="button small" onclick={() => (part = "members")}>{m.club_see_who()}</button>
    </p>
  {/if}

  <Games {club} />

  <div class="stack">
    <div class="choices" role="radiogroup" aria-label={m.club_part_of_the_club()} data-repeatable>
      {#each Object.entries(TITLES) as [name, title] (name)}
        <label><input type="radio" name="part" value={name} bind:group={part} />{title}</label>
      {/each}
    </div>
    <Part {club} />
  </div>

  {#if !session.user?.username}
    <p class="muted">
      {club.isAdmin ? m.club_you_are_guest_known_only() : m.club_you_are_guest_known_only_to()}
    </p>
  {/if}
</Page>

{#if dialog === "invite"}
  <Dialog title={m.club_invite_to_the_club()} onclose={close}>
    <LinkField link={catalog.origin + path} label={m.club_club_link()} />
    <div class="ways">
      <QrCode link={catalog.origin + path} alt={m.club_qr_code_of_clubs_link()} />
      <p class="muted">
        {m.club_this_link_never_changes_so_pin()}
        {club.view.needs_approval
          ? m.club_admin_lets_each_newcomer_in()
          : m.club_anyone_who_has_it_can_join()}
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
