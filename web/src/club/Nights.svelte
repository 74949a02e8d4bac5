<script lang="ts">
  import type { ClubNight } from "@parlor/client";
  import { m } from "#messages";
  import { MOMENT } from "../app/dates";
  import { catalog } from "../app/catalog.svelte";
  import { explain } from "../app/explain.svelte";
  import { retryRead } from "../app/retry";
  import { replayPath } from "../app/router.svelte";
  import { Task } from "../app/task.svelte";
  import { toasts } from "../app/toasts.svelte";
  import Confirm from "../widgets/Confirm.svelte";
  import GameIcon from "../widgets/GameIcon.svelte";
  import Loading from "../widgets/Loading.svelte";
  import Amount from "./Amount.svelte";
  import Download from "./Download.svelte";
  import type { OpenClub } from "./open-club.svelte";

  let { club }: { club: OpenClub } = $props();
  let nights = $state.raw<ClubNight[]>();
  let pages = $state(1);
  let hasOlder = $state(false);
  const task = new Task({ toast: true });
  const [id, version] = $derived([club.id, club.view.version]);

  // A merge changes every night, so all the pages on screen are fetched again after any change.
  $effect(() => {
    void version;
    const reading = new AbortController();
    load(id, pages, reading.signal).catch((error: unknown) => {
      if (!reading.signal.aborted) void explain(error).then(toasts.show);
    });
    return () => reading.abort();
  });

  async function load(id: string, count: number, signal: AbortSignal) {
    const all: ClubNight[] = [];
    let next: string | null | undefined;
    for (let page = 0; page < count && next !== null; page++) {
      const answer = await retryRead(() => club.api.nights(id, next ?? undefined), signal);
      signal.throwIfAborted();
      all.push(...answer.nights);
      next = answer.next;
    }
    [nights, hasOlder] = [all, next !== null];
  }

  const count = ({ room, finished_at }: ClubNight, counted: boolean) =>
    club.change({ type: "count_night", room, finished_at, counted });
</script>

{#if !nights}
  <Loading text={m.club_loading()} />
{:else if nights.length === 0}
  <p class="panel">{m.club_each_game_that_is_started()}</p>
{:else}
  <ol aria-label={m.club_nights()}>
    {#each nights as night (night.room)}
      <li class="panel">
        <div class="row">
          <GameIcon game={night.game} size="2.5rem" />
          <div class="grow">
            <h2>{MOMENT.format(night.finished_at)}</h2>
            <p class="muted truncate">{catalog.name(night.game)}</p>
          </div>
          {#if !night.counted}<span class="tag">{m.club_left_out()}</span>{/if}
        </div>
        <ul class={{ uncounted: !night.counted }}>
          {#each night.results as { person, net, won } (person)}
            <li class="row">
              <span class="grow truncate">{club.nameOf(person)}</span>
              {#if night.unit}<Amount amount={net} unit={night.unit} />{:else if won}<strong>
                  {m.club_won()}
                </strong>{/if}
            </li>
          {/each}
        </ul>
        <div class="row actions">
          {#if night.has_replay}<a class="button small" href={replayPath(night.room)}>
              {m.club_replay()}
            </a>{/if}
          {#if club.isAdmin && night.counted}
            <Confirm
              class="small quiet"
              question={m.club_leave_this_night_out()}
              consequence={m.club_it_stays_in_this_list()}
              verb={m.club_leave_it_out()}
              action={() => count(night, false)}
            >
              {m.club_leave_out()}
            </Confirm>
          {:else if club.isAdmin}
            <button
              class="button small"
              disabled={task.busy}
              onclick={() => task.run(() => count(night, true))}
            >
              {m.club_count_it_again()}
            </button>
          {/if}
        </div>
      </li>
    {/each}
  </ol>
  {#if hasOlder}<button class="button" onclick={() => pages++}>{m.club_older_nights()}</button>{/if}
  <Download {club} file="nights" />
{/if}

<style>
  ol {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr));
    gap: var(--space-3);
  }
  ol > li {
    display: flex;
    flex-direction: column;
    gap: var(--space-3);
    padding: var(--space-3);
  }
  h2 {
    font-size: var(--text-md);
  }
  ul {
    flex: 1;
  }
  .uncounted {
    text-decoration: line-through;
  }
  .actions:not(:has(*)) {
    display: none;
  }
</style>
