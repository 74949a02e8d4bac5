import { m } from "#messages";
import type { Namer } from "./story";
import type { Player, Seat, View } from "./types";
import { withClue } from "./words";

/** The tokens of one clue. Each seat has one set, or with two players two. */
export interface TokenSet {
  /** This index chooses the colour and the emblem. */
  index: number;
  seat: Seat;
  clue: number;
  /** "Ada", or with two players "Ada (clue 2)". */
  name: string;
}

export function tokenSets({ players }: View, nameOf: (player: Player) => string): TokenSet[] {
  const clues = players.length === 2 ? [0, 1] : [0];
  return players.flatMap(({ seat, player }, place) =>
    clues.map((clue) => ({
      index: place * clues.length + clue,
      seat,
      clue,
      name: clues.length === 1 ? nameOf(player) : withClue(nameOf(player), clue),
    })),
  );
}

export function setOf(sets: TokenSet[], { seat, clue = 0 }: { seat: Seat; clue?: number }) {
  return sets.find((set) => set.seat === seat && set.clue === clue);
}

export function namer(view: View, nameOf: (player: number) => string): Namer {
  const sets = tokenSets(view, nameOf);
  return (who) => {
    const player = view.players.find((player) => player.seat === who.seat)?.player;
    return who.clue === undefined && player !== undefined
      ? nameOf(player)
      : (setOf(sets, who)?.name ?? m.habitat_someone());
  };
}
