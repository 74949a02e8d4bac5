// Tests run the built game in `dist` through the program `parlor`, so they use the same engine as a real room.
import { spawnSync } from "node:child_process";
import { program } from "./program";
import type { Action, Legal, Seat, State, View } from "./types";

interface Report<S extends State> {
  saved: { position: { state: S }; timers: Record<string, number> };
  viewers: Record<string, { view: View<S>; legal: Legal[]; narration: string[] }>;
  result: { winners: Seat[]; headline: string | null } | null;
}

/** One game. A move that is refused throws, and changes nothing. `null` in place of a seat is a spectator. */
export class Table<S extends State = State> {
  #report: Report<S>;

  private constructor(
    request: object,
    private readonly path: string,
  ) {
    this.#report = this.#ask(request);
  }

  /** One seed gives one deal. */
  static start<S extends State = State>(
    setting: { players?: number; options?: object; seed?: number } = {},
    path = "dist",
  ) {
    return new Table<S>({ start: { seed: 1, ...setting } }, path);
  }

  /** Goes on from a position that the development page has saved. */
  static resume<S extends State = State>(saved: object, path = "dist") {
    return new Table<S>({ resume: [saved, null] }, path);
  }

  /** The whole state, secrets included. */
  get state(): S {
    return this.#report.saved.position.state;
  }

  /** Null until the game has finished. */
  get result(): Report<S>["result"] {
    return this.#report.result;
  }

  view = (seat: Seat | null): View<S> => this.#viewer(seat).view;
  legal = (seat: Seat): Legal[] => this.#viewer(seat).legal;
  /** What this viewer was told of the last move. The name of the player in seat N is `{player:N}`. */
  narration = (seat: Seat | null): string[] => this.#viewer(seat).narration;

  act = (seat: Seat, action: Action): this => this.#play({ act: [seat, action] });
  /** Lets the next timer run out. */
  wait = (): this => this.#play("wait");
  join = (seat: Seat): this => this.#play({ join: seat });
  leave = (seat: Seat): this => this.#play({ leave: seat });

  #viewer(seat: Seat | null) {
    const viewer = this.#report.viewers[`${seat}`];
    if (!viewer) throw new Error(`Nobody is in seat ${seat}.`);
    return viewer;
  }

  #play(input: unknown): this {
    if (this.result) throw new Error("This game is over.");
    this.#report = this.#ask({ resume: [this.#report.saved, input] });
    return this;
  }

  #ask(request: object): Report<S> {
    return JSON.parse(parlor(["test", this.path, "--step"], JSON.stringify(request))) as Report<S>;
  }
}

/** Runs `parlor test`, and throws what it finds. */
export function playRandomGames({ games = 100, seed = 1 } = {}, path = "dist"): void {
  parlor(["test", path, "--games", `${games}`, "--seed", `${seed}`]);
}

function parlor(flags: string[], input = ""): string {
  const { error, status, stdout, stderr } = spawnSync(program(), flags, {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 26,
  });
  if (status === null)
    throw new Error(`Cannot run ${program()}. Put its path in .env.local as PARLOR_BIN.`, { cause: error });
  if (status !== 0) throw new Error(stderr.trim().replace(/^error: /m, ""));
  process.stderr.write(stderr);
  return stdout;
}
