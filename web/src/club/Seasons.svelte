<script lang="ts">
  import type { Season } from "@parlor/client";
  import { m } from "#messages";
  import Confirm from "../widgets/Confirm.svelte";
  import NameDialog from "../widgets/NameDialog.svelte";
  import type { OpenClub } from "./open-club.svelte";
  import { DAY } from "./wording";

  let { club }: { club: OpenClub } = $props();
  let starting = $state(false);
  let renamed = $state.raw<Season>();
  let firstDay = $state("");

  function start(name: string) {
    // A date with a time and no zone is read as local time.
    const from = firstDay ? Math.max(0, Date.parse(`${firstDay}T00:00`)) : undefined;
    return club.change({ type: "start_season", name, from });
  }
</script>

<h3>{m.club_seasons()}</h3>
{#each club.view.seasons.toReversed() as season (season.id)}
  <div class="row">
    <div class="grow">
      <p class="truncate">{season.name}</p>
      <p class="muted">
        {season.from > 0 ? m.club_from_day({ day: DAY.format(season.from) }) : m.club_from_the_start()}
      </p>
    </div>
    {#if season.from > 0}
      <Confirm
        class="small quiet danger"
        label={m.club_remove_name_label({ name: season.name })}
        question={m.club_remove_name({ name: season.name })}
        consequence={m.club_its_nights_go_to_season()}
        verb={m.club_remove()}
        action={() => club.change({ type: "remove_season", season: season.id })}
      >
        {m.club_remove()}
      </Confirm>
    {/if}
    <button
      class="button small"
      aria-label={m.club_rename_name({ name: season.name })}
      onclick={() => (renamed = season)}
    >
      {m.club_rename()}
    </button>
  </div>
{/each}
<button class="button" onclick={() => ([starting, firstDay] = [true, ""])}>
  {m.club_start_a_new_season()}
</button>

{#if starting}
  <NameDialog
    title={m.club_start_a_new_season()}
    label={m.club_name_of_the_season()}
    first={m.club_season_number({ number: club.view.seasons.length + 1 })}
    note={m.club_standings_start_from_zero_balances()}
    verb={m.club_start_the_season()}
    action={start}
    onclose={() => (starting = false)}
  >
    <label class="field">
      {m.club_first_day_if_it_has_already()}
      <input type="date" bind:value={firstDay} data-errors="bad_date" />
    </label>
  </NameDialog>
{:else if renamed}
  {const { id: season, name: first } = $derived(renamed)}
  <NameDialog
    title={m.club_rename_the_season()}
    label={m.club_name_of_the_season()}
    {first}
    verb={m.club_rename()}
    action={(name: string) => club.change({ type: "rename_season", season, name })}
    onclose={() => (renamed = undefined)}
  />
{/if}
