<script lang="ts">
  import { m } from "#messages";
  import { percent } from "../../../app/formats";
  import type { Unit } from "../../../app/amounts";
  import AmountField from "../AmountField.svelte";
  import NumberField from "../NumberField.svelte";
  import { ordinal, stakesText } from "../wording";
  import { expectedMinutes, MOST_ENTRANTS } from "./suggest";
  import { chipsInPlay, HOURS, type TournamentDraft, tournamentOptions, USUAL } from "./tournament-draft";

  /** The few things that a host knows about the evening, and the tournament that follows from them. */
  let { draft = $bindable(), seats, unit }: { draft: TournamentDraft; seats: number; unit?: Unit } = $props();
  const { tables, tournament } = $derived(tournamentOptions(draft, seats, unit));
  const minutes = $derived(expectedMinutes(tournament, chipsInPlay(draft, seats)));

  const blinds = $derived(stakesText(tournament.levels[0]!));

  function duration(minutes: number): string {
    const rounded = Math.max(5, Math.round(minutes / 5) * 5);
    return [
      rounded >= 60 && `${Math.floor(rounded / 60)} h`,
      rounded % 60 && m.holdem_rounded_min({ rounded: rounded % 60 }),
    ]
      .filter(Boolean)
      .join(" ");
  }

  function suggest() {
    [draft.levels, draft.levelMinutes] = [undefined, undefined];
  }
</script>

<div class="pairs">
  <NumberField
    label={m.holdem_players()}
    usual={seats}
    min={2}
    max={MOST_ENTRANTS}
    problem={(draft.players ?? 0) > tables * seats
      ? m.holdem_tables_of_seats_can_seat({ seats, most: tables * seats })
      : undefined}
    bind:value={draft.players}
  />
  {#if draft.levels}
    <button type="button" class="button small" onclick={suggest}>{m.holdem_suggest_new_blinds()}</button>
  {:else}
    <label class="field">
      <span>{m.holdem_time_to_play()}</span>
      <select bind:value={() => draft.hours ?? USUAL.hours, (hours) => (draft.hours = hours)}>
        {#each HOURS as hours (hours)}<option value={hours}>{duration(hours * 60)}</option>{/each}
      </select>
    </label>
  {/if}
  <AmountField label={m.holdem_buy_in()} {unit} usual={0} min={0} bind:text={draft.buyIn} />
  <NumberField label={m.holdem_starting_chips()} usual={USUAL.stack} bind:value={draft.stack} />
</div>
<p class="muted" role="status" aria-label={m.holdem_the_plan()}>
  {m.holdem_count_tables_for_up_to_most({ count: tables, most: tables * seats })}
  {minutes
    ? m.holdem_blinds_start_at_blinds_and_rise({
        blinds,
        minutes: tournament.level_minutes,
        duration: duration(minutes),
      })
    : m.holdem_blinds_start_at_blinds_and_rise_every({ blinds, minutes: tournament.level_minutes })}
  {tournament.prizes.length === 1
    ? m.holdem_the_winner_takes_all()
    : tournament.prizes.length > 4
      ? m.holdem_count_places_are_paid({ count: tournament.prizes.length })
      : m.holdem_prizes_shares({
          shares: tournament.prizes
            .map((share, index) =>
              m.holdem_place_and_share({ place: ordinal(index + 1), share: percent(share) }),
            )
            .join(", "),
        })}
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
