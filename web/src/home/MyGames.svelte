<script lang="ts">
  import type { PastGame } from "@parlor/client";
  import { m } from "#messages";
  import { list } from "../app/formats";
  import { MOMENT } from "../app/dates";
  import { catalog } from "../app/catalog.svelte";
  import { replayPath } from "../app/router.svelte";
  import { session } from "../app/session.svelte";
  import { Task } from "../app/task.svelte";
  import GameIcon from "../widgets/GameIcon.svelte";
  import Loading from "../widgets/Loading.svelte";
  import Page from "../widgets/Page.svelte";

  const MOST_NAMES = 8;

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
      .map(({ name, label = name, bot }) => (bot ? m.name_bot({ name: label }) : label));
    return others.length > 0
      ? m.with_names({
          names: list(
            others.length > MOST_NAMES
              ? [...others.slice(0, MOST_NAMES), m.count_more({ count: others.length - MOST_NAMES })]
              : others,
          ),
        })
      : m.on_your_own();
  }

  function result({ players, ending, game }: PastGame): string {
    const winners = players.filter(({ won }) => won);
    const names = list(winners.map(({ name, label = name, you }) => (you ? m.you() : label)));
    if (winners.length === 1 && winners[0]?.you) return m.you_won();
    if (winners.length > 0) return m.names_won({ count: winners.length, names });
    if (ending === "played_out")
      return catalog.summary(game)?.daily ? m.played_to_midnight() : m.nobody_won();
    return ending === "by_host" ? m.ended_by_the_host() : m.everyone_left();
  }
</script>

<Page title={m.my_games()}>
  <h1>{m.my_games()}</h1>
  {#if !session.token}
    <p class="panel">
      {m.log_in_to_see_your_games()}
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
                {#if game.forked}<span class="tag">{m.played_on()}</span>{/if}
              </p>
              <p>{result(game)}</p>
              <p class="muted">{otherPlayers(game)}</p>
              <p class="muted">{MOMENT.format(game.finished_at)}</p>
            </div>
            <span class="button small">{m.replay()}</span>
          </a>
        </li>
      {/each}
    </ul>
  {:else if next === null}
    <p class="panel">{m.you_have_not_finished_game()}</p>
  {/if}
  {#if task.problem}<p class="problem" role="alert">{task.problem}</p>{/if}
  {#if task.busy && games.length === 0}
    <Loading />
  {:else if session.token && next !== null}
    <button class="button" onclick={() => task.run(loadPage)}>
      {task.problem ? m.try_again() : m.older_games()}
    </button>
  {/if}
</Page>
