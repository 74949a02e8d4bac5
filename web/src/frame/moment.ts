import type { SentMoment } from "../../../packages/game/src/screen";
import type { GameWords } from "../app/game-words.svelte";
import type { GameTypes, TableProps } from "../games/game";

const STORY_LINES = 50;

/** All that a game's own screen is told. It has no token, no invitation and no user's id. */
export function momentOf(
  props: TableProps<GameTypes>,
  isDark: boolean,
  { language, messages }: GameWords,
): SentMoment {
  const { view, legal, seat, options, clocks, story, lobby, replay, shared } = props;
  const holder = (place: number) => lobby.members.find((member) => member.seat === place);
  const away = lobby.members.filter(({ seat, presence }) => seat !== null && presence === "away");
  const moment = {
    ...{ view, legal, seat, options, status: lobby.status },
    display: replay ? "replay" : shared ? "shared" : "own",
    names: Array.from({ length: lobby.seats }, (_, place) => holder(place)?.name ?? null),
    people: Object.fromEntries(lobby.members.map(({ player, name }) => [player, name])),
    away: lobby.status === "playing" ? away.map(({ seat }) => seat) : [],
    story: story.slice(-STORY_LINES).map(({ text }) => text),
    clocks: clocks.map(({ timer, endsAt, totalMs }) => ({
      timer,
      leftMs: endsAt - performance.now(),
      totalMs,
    })),
    theme: isDark ? "dark" : "light",
    language,
    messages,
  };
  return JSON.parse(JSON.stringify(moment)) as SentMoment;
}
