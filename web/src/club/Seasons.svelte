<script lang="ts">
  import type { Season } from "@parlor/client";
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

<h3>Seasons</h3>
{#each club.view.seasons.toReversed() as season (season.id)}
  <div class="row">
    <div class="grow">
      <p class="truncate">{season.name}</p>
      <p class="muted">From {season.from > 0 ? DAY.format(season.from) : "the start"}</p>
    </div>
    {#if season.from > 0}
      <Confirm
        class="small quiet danger"
        label="Remove {season.name}"
        question="Remove {season.name}?"
        consequence="Its nights go to the season before it."
        verb="Remove"
        action={() => club.change({ type: "remove_season", season: season.id })}
      >
        Remove
      </Confirm>
    {/if}
    <button class="button small" aria-label="Rename {season.name}" onclick={() => (renamed = season)}>
      Rename
    </button>
  </div>
{/each}
<button class="button" onclick={() => ([starting, firstDay] = [true, ""])}>Start a new season</button>

{#if starting}
  <NameDialog
    title="Start a new season"
    label="Name of the season"
    first="Season {club.view.seasons.length + 1}"
    note="The standings start from zero. Balances carry on."
    verb="Start the season"
    action={start}
    onclose={() => (starting = false)}
  >
    <label class="field">
      First day, if it has already begun
      <input type="date" bind:value={firstDay} data-errors="bad_date" />
    </label>
  </NameDialog>
{:else if renamed}
  {const { id: season, name: first } = $derived(renamed)}
  <NameDialog
    title="Rename the season"
    label="Name of the season"
    {first}
    verb="Rename"
    action={(name: string) => club.change({ type: "rename_season", season, name })}
    onclose={() => (renamed = undefined)}
  />
{/if}
