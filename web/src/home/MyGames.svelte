<script lang="ts">
  import type { PastGame } from "@parlor/client";
  import { MOMENT } from "../app/dates";
  import { catalog } from "../app/catalog.svelte";
  import { replayPath } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import GameIcon from "../widgets/GameIcon.svelte";
  import Loading from "../widgets/Loading.svelte";
  import Page from "../widgets/Page.svelte";

  const LIST = new Intl.ListFormat("en");
  const task = new Task();

  let games = $state.raw<PastGame[]>([]);
  /** The cursor of the next page, or null once there is no older page. */
  let next = $state<string | null>();

  async function loadPage() {
    const page = await session.api.myGames(next ?? undefined);
    games = [...games, ...page.games];
    next = page.next;
  }
  if (session.token) void task.run(loadPage);

  function otherPlayers({ players }: PastGame): string {
    const others = players
      .filter(({ you }) => !you)
      .map(({ name, label = name, bot }) => (bot ? `${label} (bot)` : label));
    return others.length > 0 ? `With ${LIST.format(others)}` : "On your own";
  }

  function result({ players, ending, game }: PastGame): string {
    const winners = players
      .filter(({ won }) => won)
      .map(({ name, label = name, you }) => (you ? "You" : label));
    if (winners.length > 0) return `${LIST.format(winners)} won`;
    if (ending === "played_out") return catalog.summary(game)?.daily ? "Played to midnight" : "Nobody won";
    return ending === "by_host" ? "Ended by the host" : "Everyone left";
  }
</script>

<Page title="My games">
  <h1>My games</h1>
  {#if !session.token}
    <p class="panel">
      Log in to see your games. A guest’s games are only on the device where they were played.
    </p>
  {:else if games.length > 0}
    <ul class="panel link-list">
      {#each games as game (game.id)}
        <li>
          <a class="row" href={replayPath(game.id)}>
            <GameIcon game={game.game} size="2.75rem" />
            <div class="grow">
              <p>
                <strong>{catalog.name(game.game)}</strong>
                {#if game.forked}<span class="tag">Played on</span>{/if}
              </p>
              <p class="truncate">{result(game)}</p>
              <p class="muted truncate">{otherPlayers(game)}</p>
              <p class="muted">{MOMENT.format(game.finished_at)}</p>
            </div>
            <span class="button small">Replay</span>
          </a>
        </li>
      {/each}
    </ul>
  {:else if next === null}
    <p class="panel">You have not finished a game yet. Each one will be here, with its replay.</p>
  {/if}
  {#if task.problem}<p class="problem" role="alert">{task.problem}</p>{/if}
  {#if task.busy && games.length === 0}
    <Loading />
  {:else if session.token && next !== null}
    <button class="button" onclick={() => task.run(loadPage)}>
      {task.problem ? "Try again" : "Older games"}
    </button>
  {/if}
</Page>
