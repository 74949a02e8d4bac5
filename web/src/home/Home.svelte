<script lang="ts">
  import {
    ClubApi,
    type Api,
    type GameSummary,
    type ListedRoom,
    type OwnClub,
    type OwnRoom,
  } from "@parlor/client";
  import { m } from "#messages";
  import { catalog } from "../app/catalog.svelte";
  import { session } from "../app/session.svelte";
  import GameIcon from "../widgets/GameIcon.svelte";
  import Icon from "../widgets/Icon.svelte";
  import Loading from "../widgets/Loading.svelte";
  import Page from "../widgets/Page.svelte";
  import ClubList from "./ClubList.svelte";
  import CodeForm from "./CodeForm.svelte";
  import DailyGame from "./DailyGame.svelte";
  import NewClub from "./NewClub.svelte";
  import NewRoom from "./NewRoom.svelte";
  import RoomList from "./RoomList.svelte";

  const REFRESH_MS = 5000;
  const OWN_ROOMS_AT_FIRST = 5;

  let chosen = $state.raw<GameSummary>();
  let mine = $state.raw<OwnRoom[]>([]);
  let clubs = $state.raw<OwnClub[]>([]);
  let showingAll = $state(false);
  let listed = $state.raw<ListedRoom[]>([]);

  $effect(() => {
    const [{ api, token }, all] = [session, showingAll];
    if (!token) [mine, clubs] = [[], []];
    async function refresh() {
      if (document.hidden) return;
      void catalog.refresh();
      // After a failure the lists stay as they are, until the next try.
      const lists = await Promise.all([
        token ? ownRooms(api, all) : [],
        token ? new ClubApi(api).myClubs() : [],
        api.listedRooms(),
      ]).catch(() => undefined);
      if (lists && token === session.token) [mine, clubs, listed] = lists;
    }
    void refresh();
    const timer = setInterval(() => void refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  });

  async function ownRooms(api: Api, all: boolean, before?: string): Promise<OwnRoom[]> {
    const { rooms, next } = await api.myRoomsPage(before);
    return all && next ? [...rooms, ...(await ownRooms(api, all, next))] : rooms;
  }
</script>

<Page title={m.game_night()}>
  <div class="welcome">
    <h1>{m.welcome_start()} <em>{m.welcome_end()}</em></h1>
    <p>{m.pick_game_send_link_and_play()}</p>
  </div>

  {#if session.expired}
    <p class="panel" role="alert">
      {session.expired === "banned"
        ? m.you_have_been_banned_from_this_server()
        : m.you_have_been_logged_out()}
    </p>
  {/if}

  <CodeForm />

  <ClubList {clubs} />

  {#each catalog.playable?.filter(({ daily }) => daily) ?? [] as game (game.id)}
    <DailyGame {game} onprivate={() => (chosen = game)} />
  {/each}

  <RoomList title={m.your_rooms()} rooms={showingAll ? mine : mine.slice(0, OWN_ROOMS_AT_FIRST)}>
    {#if !showingAll && mine.length > OWN_ROOMS_AT_FIRST}
      <button class="button" onclick={() => (showingAll = true)}>{m.show_all_your_rooms()}</button>
    {/if}
  </RoomList>
  {#if session.user}<a class="button history" href="/games"><Icon name="replay" />{m.my_games()}</a>{/if}

  <section class="stack">
    <h2>{m.start_a_game()}</h2>
    {#if catalog.playable}
      <ul>
        {#each catalog.playable.filter(({ daily }) => !daily) as game (game.id)}
          {const { min_players: least, max_players: most } = $derived(game)}
          <li>
            <button class="panel row" onclick={() => (chosen = game)}>
              <GameIcon game={game.id} size="clamp(4.25rem, 12vw, 6.5rem)" />
              <span class="about grow">
                <strong>{game.name}</strong>
                <span class="muted">{catalog.card(game.id).tagline}</span>
                <span class="tag">
                  {m.range_players({ count: most, range: least === most ? most : `${least}–${most}` })}
                </span>
              </span>
              <Icon name="next" />
            </button>
          </li>
        {/each}
      </ul>
    {:else}
      <Loading />
    {/if}
  </section>

  <RoomList
    title={m.open_to_everyone()}
    rooms={listed.filter(({ id }) => !mine.some((room) => room.id === id))}
  />

  <NewClub />
</Page>

{#if chosen}<NewRoom game={chosen} onclose={() => (chosen = undefined)} />{/if}

<style>
  .history {
    align-self: start;
    justify-self: start;
  }
  .welcome {
    padding-block: clamp(0.25rem, 5vw - 1rem, 3rem);
    text-align: center;
  }
  h1 {
    margin-bottom: var(--space-2);
    font-size: clamp(2rem, 8vw, 4rem);
  }
  em {
    color: var(--accent);
  }
  .welcome p {
    color: var(--text-muted);
    font-size: clamp(1rem, 2.4vw, 1.2rem);
    text-wrap: balance;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    gap: var(--space-3);
  }
  li button {
    gap: var(--space-3);
    width: 100%;
    height: 100%;
    padding: var(--space-3);
    text-align: left;
    transition:
      transform var(--quick),
      box-shadow var(--quick);
  }
  li button:hover {
    border-color: var(--accent);
    box-shadow: var(--shadow-lg);
    transform: translateY(-2px);
  }
  .about {
    display: grid;
    justify-items: start;
    gap: var(--space-1);
  }
  strong {
    font: 700 clamp(1rem, 3vw, 1.25rem) / 1.15 var(--font-display);
  }

  /* On a phone held sideways, the way to join must still be on the first screen. */
  @media (max-height: 30rem) {
    .welcome {
      padding-block: 0;
    }
    h1 {
      font-size: var(--text-xl);
    }
  }
</style>
