import type { Params, Seat } from "@parlor/game";
import type { Moment as Any } from "@parlor/game/svelte";
import type messages from "../messages/en.json";
import { living, type Action, type Options, type State } from "./state";

export type Moment = Any<State, Action, Options>;

/** The moment's `say`, for the codes that the catalogue has. */
export function sayer({ say }: Moment): (code: keyof typeof messages, params?: Params) => string {
  return say;
}

export function nameAt({ view, withNames }: Moment, seat: Seat): string {
  return withNames(view.shared.village.find((villager) => villager.seat === seat)?.name ?? "");
}

export function title(moment: Moment): string {
  const { phase, shared } = moment.view;
  const part = (["roles", "night", "dawn", "day"] as const).find((it) => it === phase) ?? "dusk";
  return sayer(moment)(`title.${moment.status === "finished" ? "end" : part}`, { round: shared.round });
}

/** What everyone knows has just happened. */
export function news(moment: Moment): string {
  const [{ phase, shared }, say] = [moment.view, sayer(moment)];
  const lost = shared.village.find(({ seat }) => seat === shared.lost);
  const who = { name: lost?.name ?? "" };
  const loss =
    lost && say(`fate.${lost.fate ?? "left"}`, who) + (lost.role ? ` ${say(`was.${lost.role}`, who)}` : "");
  if (moment.status === "finished") return loss ?? say("who_everyone_was");
  if (phase === "roles") return say("wolf_count", { count: shared.wolves });
  if (phase === "night") return say("asleep");
  if (phase === "day") return say("who_is_a_wolf");
  return loss ?? say(phase === "dawn" ? "all_alive" : "nobody_voted_out");
}

/** What this viewer should do, or is waiting for. */
export function prompt(moment: Moment, showsRole: boolean): string {
  const { view, seat, legal, status } = moment;
  const [{ phase, shared, own }, alive, say] = [view, living(view.shared), sayer(moment)];
  if (status === "finished") return "";
  if (seat !== null && !alive.includes(seat)) return say("you_are_out");
  if (phase === "night") {
    if (!own) return say("everyone_chooses");
    if (own.choice !== null) return say("you_have_chosen");
    return say(showsRole ? `choose.${own.role}` : "choose_someone");
  }
  const count = alive.length;
  if (phase === "day") return say("talk_and_vote", { done: Object.keys(shared.votes).length, count });
  if (phase === "roles" && legal.length > 0) return say("hide_your_phone");
  return say("ready_count", { done: alive.filter((it) => shared.ready.includes(it)).length, count });
}
