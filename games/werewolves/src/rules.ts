import { defineGame, type Said, type Seat, type Viewpoint } from "@parlor/game";
import { about } from "./about";
import { leaders, living } from "./state";
import type { Options, Role, Secrets, State, Village, Villager } from "./state";

const READING_SECONDS = 45;
const NEWS_SECONDS = 12;

export default defineGame<State, Options>({
  ...about,
  // A frame at night would tell a villager that someone has just moved.
  hideActivity: true,

  setup({ seats, random, name, narrate, say }) {
    const wolves = [0, 7, 12, 16].filter((players) => seats.length >= players).length;
    const special: Role[] = ["seer", "doctor", ...Array<Role>(wolves).fill("werewolf")];
    const roles = Object.fromEntries(
      random.shuffle(seats).map((seat, index) => [seat, special[index] ?? "villager"] as const),
    );
    const village = seats.map((seat) => ({ seat, name: name(seat), fate: null, role: null }));
    narrate(wolves === 1 ? say("dealt_one") : say("dealt_many", { count: wolves }));
    return {
      shared: { round: 0, village, wolves, lost: null, votes: {}, ready: [] },
      own: Object.fromEntries(seats.map((seat) => [seat, { role: roles[seat]!, choice: null }])),
      teams: {
        wolves: { seats: seats.filter((seat) => roles[seat] === "werewolf"), picks: {} },
        out: { seats: [], roles },
      },
    };
  },

  phases: {
    roles: { seconds: READING_SECONDS, next: "night" },
    night: {
      seconds: ({ options }) => options.night_seconds,
      begin: beginNight,
      end: endNight,
      next: "dawn",
    },
    dawn: { seconds: NEWS_SECONDS, next: "day" },
    day: { seconds: ({ options }) => options.day_seconds, begin: beginDay, end: endDay, next: "dusk" },
    dusk: { seconds: NEWS_SECONDS, next: "night" },
  },

  moves: {
    ready: {
      phase: ["roles", "dawn", "dusk"],
      once: true,
      offers: ({ shared, seat }) => (living(shared).includes(seat) ? [{}] : []),
      play: ({ state, seat }) => void state.shared.ready.push(seat),
    },
    choose: {
      phase: "night",
      once: true,
      offers: (seen) => nightChoices(seen).map((seat) => ({ seat })),
      play({ state, seat }, { seat: chosen }: { seat: Seat }) {
        state.own[seat]!.choice = chosen;
        if (state.teams.wolves.seats.includes(seat)) state.teams.wolves.picks[seat] = chosen;
      },
    },
    vote: {
      phase: "day",
      offers({ shared, seat }) {
        const others = [...living(shared), null].filter(
          (other) => other !== seat && other !== shared.votes[seat],
        );
        return living(shared).includes(seat)
          ? others.map((other) => ({ seat: other, optional: seat in shared.votes }))
          : [];
      },
      play({ state, seat, name, narrate, say }, { seat: accused }: { seat: Seat | null }) {
        state.shared.votes[seat] = accused;
        const voter = name(seat);
        narrate(
          accused === null
            ? say("votes_for_nobody", { voter })
            : say("votes_for", { voter, accused: name(accused) }),
        );
      },
    },
  },

  chat({ state: { shared, teams }, seat, phase, say }) {
    if (teams.out.seats.includes(seat)) return { to: teams.out.seats, label: say("chat_out") };
    if (phase !== "night") return undefined;
    const pack = living(shared).filter((other) => teams.wolves.seats.includes(other));
    return pack.includes(seat) ? { to: pack, label: say("chat_wolves") } : { closed: say("asleep") };
  },

  onEnd({ state, finish }) {
    state.shared.lost = null;
    finish({ reveal: true });
  },

  onLeave(context) {
    const { state, seat, name, say } = context;
    if (!living(state.shared).includes(seat)) return;
    delete state.teams.wolves.picks[seat];
    const votes = Object.entries(state.shared.votes).filter(
      ([voter, vote]) => Number(voter) !== seat && vote !== seat,
    );
    state.shared.votes = Object.fromEntries(votes);
    putOut(context, seat, "left", say("leaves", { name: name(seat) }));
  },
});

function nightChoices({ shared, own, teams, seat }: Viewpoint<State, Options>): Seat[] {
  const excluded = own.role === "doctor" ? [own.lastProtected] : (teams.wolves?.seats ?? [seat]);
  return living(shared).includes(seat) ? living(shared).filter((other) => !excluded.includes(other)) : [];
}

function beginNight({ state, narrate, say }: Village): void {
  Object.assign(state.shared, { round: state.shared.round + 1, lost: null, votes: {}, ready: [] });
  state.teams.wolves.picks = {};
  for (const own of Object.values(state.own)) {
    if (own.role === "doctor") own.lastProtected = own.choice;
    own.choice = null;
  }
  narrate(say("night_falls", { round: state.shared.round }));
}

function endNight(context: Village): void {
  const { state, random, name, narrate, say } = context;
  const alive = living(state.shared);
  const holder = (role: Role): [Seat?, Secrets?] => {
    const seat = alive.find((seat) => state.own[seat]?.role === role);
    return seat === undefined ? [] : [seat, state.own[seat]];
  };
  const [[seer, seen], [, doctor]] = [holder("seer"), holder("doctor")];
  if (seer !== undefined && seen && seen.choice !== null) {
    const isWolf = state.teams.wolves.seats.includes(seen.choice);
    (seen.visions ??= {})[seen.choice] = isWolf;
    narrate(say(isWolf ? "you_see_wolf" : "you_see_no_wolf", { name: name(seen.choice) }), [seer]);
  }
  const picks = leaders(Object.values(state.teams.wolves.picks).filter((seat) => alive.includes(seat)));
  const victim = picks.length > 0 ? random.pick(picks) : null;
  if (victim === null || victim === doctor?.choice) return narrate(say("dawn_all_alive"));
  state.shared.lost = victim;
  putOut(context, victim, "killed", say("dawn_killed", { name: name(victim) }));
}

function beginDay({ state, narrate, say }: Village): void {
  state.shared.ready = [];
  narrate(say("day_begins", { round: state.shared.round }));
}

function endDay(context: Village): void {
  const { state, name, narrate, say } = context;
  const [accused = null, tied] = leaders(Object.values(state.shared.votes));
  state.shared.lost = tied === undefined ? accused : null;
  if (state.shared.lost === null) return narrate(say("nobody_voted_out"));
  putOut(context, state.shared.lost, "voted_out", say("fate.voted_out", { name: name(state.shared.lost) }));
}

function putOut(context: Village, seat: Seat, fate: Villager["fate"], news: Said): void {
  const { state, options, name, narrate, say } = context;
  const role = options.reveal_roles ? state.own[seat]!.role : null;
  Object.assign(
    state.shared.village.find((villager) => villager.seat === seat)!,
    { fate, role },
  );
  state.teams.out.seats.push(seat);
  narrate(news);
  if (role) narrate(say(`was.${role}`, { name: name(seat) }));
  finishIfWon(context, seat);
}

function finishIfWon({ state: { shared, teams }, finish, say }: Village, lost: Seat): void {
  const [alive, pack] = [living(shared), teams.wolves.seats];
  const wolvesAlive = alive.filter((seat) => pack.includes(seat)).length;
  if (wolvesAlive > 0 && 2 * wolvesAlive < alive.length) return;
  shared.lost = lost;
  const village = shared.village.map(({ seat }) => seat).filter((seat) => !pack.includes(seat));
  finish({
    winners: wolvesAlive > 0 ? pack : village,
    headline: say(wolvesAlive > 0 ? "wolves_win" : "village_wins"),
    teams: [
      { name: say("team_wolves"), seats: pack },
      { name: say("team_village"), seats: village },
    ],
    reveal: true,
  });
}
