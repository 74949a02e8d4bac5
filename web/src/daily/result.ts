import type { RankedTeam } from "@parlor/client";

const DAY_MS = 86_400_000;
const BAR_SQUARES = 10;

/** `day` counts from 1970, in UTC. */
export function dayName(day: number): string {
  return new Date(day * DAY_MS).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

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
    `${counted(team.score, "point")} in ${counted(team.moves, "move")} · #${team.rank}`,
    par && `${"🟨".repeat(filled)}${"⬜".repeat(BAR_SQUARES - filled)} par ${par}`,
    streak > 1 && `🔥 ${streak} days running`,
    link,
  ]
    .filter(Boolean)
    .join("\n");
}
