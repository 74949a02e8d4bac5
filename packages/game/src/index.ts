import type { Game, Options, State } from "./types";

export type * from "./types";

/** Gives a game its types. The result must be the default export of its module. */
export function defineGame<S extends State, O extends object = Options>(game: Game<S, O>): Game<S, O> {
  return game;
}
