import type { RankedTeam } from "@parlor/client";
import { m } from "#messages";
import { LOCALE } from "../app/language";

const DAY_MS = 86_400_000;
const BAR_SQUARES = 10;

/** `day` counts from 1970, in UTC. */
export function dayName(day: number): string {
  return new Date(day * DAY_MS).toLocaleDateString(LOCALE, { dateStyle: "medium", timeZone: "UTC" });
}

export const movesText = (count: number) => m.daily_count_moves({ count });

interface Result {
  game: string;
  day: number;
  team: Pick<RankedTeam, "rank" | "score" | "moves">;
  streak: number;
  par?: number;
  link: string;
}

/** The text has only numbers, so that it spoils nothing for someone who has yet to play. */
export function shareText({ game, day, team, streak, par, link }: Result): string {
  const filled = par ? Math.min(BAR_SQUARES, Math.floor((BAR_SQUARES * team.score) / par)) : 0;
  return [
    `${game}, ${dayName(day)}`,
    `${m.daily_count_points_in_moves({ count: team.score, moves: movesText(team.moves) })} · #${team.rank}`,
    par && `${"🟨".repeat(filled)}${"⬜".repeat(BAR_SQUARES - filled)} ${m.daily_par_par({ par })}`,
    streak > 1 && `🔥 ${m.daily_streak_days_running({ streak })}`,
    link,
  ]
    .filter(Boolean)
    .join("\n");
}
