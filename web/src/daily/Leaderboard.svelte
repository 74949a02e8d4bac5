<script lang="ts">
  import type { Leaderboard, RankedTeam } from "@parlor/client";
  import { m } from "#messages";
  import { catalog } from "../app/catalog.svelte";
  import { session } from "../app/session.svelte";
  import { explanation } from "../app/explain.svelte";
  import Dialog from "../widgets/Dialog.svelte";
  import { dayName, movesText, shareText } from "./result";
  import Share from "./Share.svelte";

  interface Props {
    game: string;
    /** The day to show first. The default is today. */
    day?: number;
    /** The par, which is included when that day's result is shared. */
    par?: { day: number; score: number };
    onclose: () => void;
  }

  let { game, day: firstDay, par, onclose }: Props = $props();

  const REFRESH_MS = 3000;

  let pickedDay = $state<number>();
  const chosenDay = $derived(pickedDay ?? firstDay);
  let board = $state.raw<Leaderboard>();
  let problem = $state("");
  let replayed = $state.raw<RankedTeam>();
  const yours = $derived(board?.your_team);
  const teamName = ({ labels }: RankedTeam) => labels.join(", ");

  $effect(() => {
    const [{ api }, id, day] = [session, game, chosenDay];
    let wanted = true;
    async function refresh() {
      try {
        const answer = await api.leaderboard(id, day);
        if (wanted) [board, problem] = [answer, ""];
      } catch (error) {
        if (wanted) problem = explanation(error);
      }
    }
    void refresh();
    const timer = setInterval(() => document.hidden || void refresh(), REFRESH_MS);
    return () => {
      wanted = false;
      clearInterval(timer);
    };
  });
</script>

<Dialog title={m.daily_leaderboard()} {onclose}>
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
  {#if board}
    {const { day, today, days, streak, teams } = $derived(board)}
    <div class="row">
      <select
        class="grow"
        aria-label={m.daily_day()}
        value={chosenDay ?? day}
        onchange={({ currentTarget }) => (pickedDay = Number(currentTarget.value))}
      >
        {#each [...new Set([today, day, ...days])].sort((a, b) => b - a) as offered (offered)}
          <option value={offered}>{offered === today ? m.daily_today_live() : dayName(offered)}</option>
        {/each}
      </select>
      {#if streak > 0}<span class="tag">{m.daily_your_streak_count_days({ count: streak })}</span>{/if}
    </div>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
    <ol aria-label={m.daily_teams()} tabindex="0">
      {#each yours && yours.rank > teams.length ? [...teams, yours] : teams as team (team.room)}
        <li class={["row", { yours: team.yours, pinned: team.room === yours?.room }]}>
          <span class={["rank", { first: team.rank === 1 }]}>{team.rank}</span>
          <div class="grow">
            <p class="names">{teamName(team)}</p>
            <p class="muted">
              {[
                movesText(team.moves),
                team.has_bots && m.daily_with_bots(),
                team.yours && m.daily_your_team(),
              ]
                .filter(Boolean)
                .join(" · ")}
            </p>
          </div>
          {#if day < today}
            <button
              class="button small"
              aria-label={m.daily_replay_title({ title: teamName(team) })}
              onclick={() => (replayed = team)}
            >
              {m.daily_replay()}
            </button>
          {/if}
          <strong>{team.score}</strong>
        </li>
      {:else}
        <li class="muted">{m.daily_no_team_has_score_yet()}</li>
      {/each}
    </ol>
    {#if day === today}<p class="muted">
        {m.daily_boards_and_replays_open_at_midnight()}
      </p>{/if}
    {#if yours}
      <Share
        text={shareText({
          game: catalog.name(game),
          day,
          team: yours,
          streak: day === today ? streak : 0,
          par: par?.day === day ? par.score : undefined,
          link: catalog.origin,
        })}
      />
    {/if}
  {:else if !problem}
    <p class="muted" role="status">{m.daily_loading()}</p>
  {/if}
</Dialog>

{#if replayed}
  <Dialog title={teamName(replayed)} onclose={() => (replayed = undefined)}>
    {#await Promise.all([catalog.load(game), session.api.teamReplay(game, replayed.room)])}
      <p class="muted" role="status">{m.daily_loading()}</p>
    {:then [{ Replay }, replay]}
      {#if Replay}<Replay {replay} />{:else}<p class="muted">{m.daily_this_game_has_no_replays()}</p>{/if}
    {:catch error}
      <p class="problem" role="alert">{explanation(error)}</p>
    {/await}
  </Dialog>
{/if}

<style>
  ol {
    max-height: min(22rem, 50dvh);
    overflow-y: auto;
  }
  li {
    gap: var(--space-3);
    padding: var(--space-2);
    border-radius: var(--radius-md);
  }
  .yours {
    background: var(--accent-soft);
  }
  .pinned {
    position: sticky;
    inset-block: 0;
  }
  .rank {
    min-width: 2rem;
    border-radius: var(--radius-full);
    background: var(--surface-sunken);
    font-weight: 700;
    line-height: 2rem;
    text-align: center;
  }
  .first {
    background: var(--gold);
    color: var(--on-gold);
  }
  .names {
    font-weight: 600;
    line-height: 1.25;
    overflow-wrap: anywhere;
  }
  strong {
    font-size: var(--text-lg);
    font-variant-numeric: tabular-nums;
  }
</style>
