<script lang="ts">
  import type { Unit } from "../../../app/amounts";
  import AmountField from "../AmountField.svelte";
  import NumberField from "../NumberField.svelte";
  import { counted, ordinal, stakesText } from "../wording";
  import { expectedMinutes, MOST_ENTRANTS } from "./suggest";
  import { chipsInPlay, HOURS, type TournamentDraft, tournamentOptions, USUAL } from "./tournament-draft";

  /** The few things that a host knows about the evening, and the tournament that follows from them. */
  let { draft = $bindable(), seats, unit }: { draft: TournamentDraft; seats: number; unit?: Unit } = $props();
  const { tables, tournament } = $derived(tournamentOptions(draft, seats, unit));
  const minutes = $derived(expectedMinutes(tournament, chipsInPlay(draft, seats)));

  function duration(minutes: number): string {
    const rounded = Math.max(5, Math.round(minutes / 5) * 5);
    return [rounded >= 60 && `${Math.floor(rounded / 60)} h`, rounded % 60 && `${rounded % 60} min`]
      .filter(Boolean)
      .join(" ");
  }

  function suggest() {
    [draft.levels, draft.levelMinutes] = [undefined, undefined];
  }
</script>

<div class="pairs">
  <NumberField
    label="Players"
    usual={seats}
    min={2}
    max={MOST_ENTRANTS}
    problem={(draft.players ?? 0) > tables * seats
      ? `Tables of ${seats} can seat ${tables * seats} at most.`
      : undefined}
    bind:value={draft.players}
  />
  {#if draft.levels}
    <button type="button" class="button small" onclick={suggest}>Suggest new blinds</button>
  {:else}
    <label class="field">
      <span>Time to play</span>
      <select bind:value={() => draft.hours ?? USUAL.hours, (hours) => (draft.hours = hours)}>
        {#each HOURS as hours (hours)}<option value={hours}>{duration(hours * 60)}</option>{/each}
      </select>
    </label>
  {/if}
  <AmountField label="Buy-in" {unit} usual={0} min={0} bind:text={draft.buyIn} />
  <NumberField label="Starting chips" usual={USUAL.stack} bind:value={draft.stack} />
</div>
<p class="muted" role="status" aria-label="The plan">
  {counted(tables, "table")}, for up to {tables * seats} players. Blinds start at {stakesText(
    tournament.levels[0]!,
  )} and rise every
  {tournament.level_minutes} min{minutes ? `, for about ${duration(minutes)} of play` : ""}.
  {tournament.prizes.length === 1
    ? "The winner takes all."
    : tournament.prizes.length > 4
      ? `${tournament.prizes.length} places are paid.`
      : `Prizes: ${tournament.prizes.map((share, index) => `${ordinal(index + 1)} ${share}%`).join(", ")}.`}
</p>

<style>
  .button.small {
    align-self: end;
    min-height: var(--tap);
  }
  label {
    align-self: start;
  }
</style>
