import type { Context, Seat } from "@parlor/game";

export type Role = "werewolf" | "seer" | "doctor" | "villager";

export interface Villager {
  seat: Seat;
  /** It stands for their name, which stays right after they have left. */
  name: string;
  fate: "killed" | "voted_out" | "left" | null;
  /** Only once they are out, and if the options say so. */
  role: Role | null;
}

export interface State {
  shared: {
    round: number;
    village: Villager[];
    wolves: number;
    /** Who was lost in the last night or the last vote. */
    lost: Seat | null;
    /** By voter. Null is a vote for nobody. */
    votes: Record<Seat, Seat | null>;
    /** Those who have read the news. It is never used at night. */
    ready: Seat[];
  };
  own: Record<Seat, Secrets>;
  teams: {
    /** `picks` has each wolf's victim tonight. */
    wolves: { seats: Seat[]; picks: Record<Seat, Seat> };
    /** Those who are out see every role. */
    out: { seats: Seat[]; roles: Record<Seat, Role> };
  };
}

export interface Secrets {
  role: Role;
  /** Whom they chose tonight, or last night. */
  choice: Seat | null;
  /** Whom the doctor protected the night before. */
  lastProtected?: Seat | null;
  /** What the seer has learnt: whether each of these seats is a wolf's. */
  visions?: Record<Seat, boolean>;
}

export interface Options {
  day_seconds: number;
  night_seconds: number;
  reveal_roles: boolean;
}

export type Action = { type: "ready" } | { type: "choose"; seat: Seat } | { type: "vote"; seat: Seat | null };
export type Village = Context<State, Options>;

export function living({ village }: State["shared"]): Seat[] {
  return village.filter(({ fate }) => fate === null).map(({ seat }) => seat);
}

/** All that have the most votes. */
export function leaders<Choice>(votes: Choice[]): Choice[] {
  const count = (choice: Choice) => votes.filter((vote) => vote === choice).length;
  const most = Math.max(0, ...votes.map(count));
  return [...new Set(votes)].filter((choice) => count(choice) === most);
}
