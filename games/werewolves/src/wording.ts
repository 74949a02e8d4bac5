import type { Seat } from "@parlor/game";
import type { Moment as Any } from "@parlor/game/svelte";
import { A_ROLE, living, type Action, type Options, type Role, type State } from "./state";

export type Moment = Any<State, Action, Options>;

export const ROLES: Record<Role, { title: string; task: string; night: string }> = {
  werewolf: {
    title: "Werewolf",
    task: "Kill by night, and seem harmless by day.",
    night: "Choose who is to be killed.",
  },
  seer: {
    title: "Seer",
    task: "Each night, learn whether one person is a werewolf.",
    night: "Choose whose role to look at.",
  },
  doctor: {
    title: "Doctor",
    task: "Each night, protect one person from the werewolves.",
    night: "Choose who is to be protected.",
  },
  villager: {
    title: "Villager",
    task: "Find the werewolves, and vote them out.",
    night: "Choose whom you suspect most.",
  },
};

export function nameAt({ view, withNames }: Moment, seat: Seat): string {
  return withNames(view.shared.village.find((villager) => villager.seat === seat)?.name ?? "Someone");
}

export function title({ view: { phase = "", shared }, status }: Moment): string {
  const titles = {
    roles: "The village",
    night: `Night ${shared.round}`,
    dawn: "Dawn",
    day: `Day ${shared.round}`,
  };
  return status === "finished" ? "The end" : (titles[phase as keyof typeof titles] ?? "Dusk");
}

/** What everyone knows has just happened. */
export function news(moment: Moment): string {
  const { phase, shared } = moment.view;
  const lost = shared.village.find(({ seat }) => seat === shared.lost);
  const role = lost?.role ? ` They were ${A_ROLE[lost.role]}.` : "";
  const fate = { killed: "was killed in the night", voted_out: "is voted out", left: "has left" }[
    lost?.fate ?? "left"
  ];
  const loss = lost && `${nameAt(moment, lost.seat)} ${fate}.${role}`;
  if (moment.status === "finished") return loss ?? "Here is who everyone was.";
  if (phase === "roles")
    return shared.wolves === 1 ? "One of you is a werewolf." : `${shared.wolves} of you are werewolves.`;
  if (phase === "night") return "The village is asleep.";
  if (phase === "day") return "Who is a werewolf?";
  return loss ?? (phase === "dawn" ? "Everyone is alive." : "Nobody is voted out.");
}

/** What this viewer should do, or is waiting for. */
export function prompt(moment: Moment): string {
  const { view, seat, legal, status } = moment;
  const [{ phase, shared, own }, alive] = [view, living(view.shared)];
  if (status === "finished") return "";
  if (seat !== null && !alive.includes(seat)) return "You are out. Say nothing aloud.";
  if (phase === "night") {
    if (!own) return "Everyone chooses someone on their phone.";
    return own.choice === null ? ROLES[own.role].night : "You have chosen. Wait for the dawn.";
  }
  const done =
    phase === "day"
      ? Object.keys(shared.votes).length
      : alive.filter((it) => shared.ready.includes(it)).length;
  const count = `${done} of ${alive.length} ${phase === "day" ? "have voted" : "are ready"}.`;
  if (phase === "day") return `Talk it over, and vote. ${count}`;
  return phase === "roles" && legal.length > 0
    ? "Hide your phone from the others, and look at your role."
    : count;
}
