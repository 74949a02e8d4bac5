import { m } from "#messages";
import type { MapIndex } from "./clues";
import { setOf, type TokenSet } from "./colours";
import type { Action, Clue, Seat, Space, View } from "./types";
import { withClue } from "./words";

/** An action that a player makes by picking a space. */
export type Move = Extract<Action, { type: "question" | "search" | "cube" | "disc" }>;

/** The offered moves that agree with `own`. A sealed room's server offers false ones too. */
export function truthfulMoves(legal: Action[], own: Clue[], mapIndex: MapIndex): Move[] {
  return legal.filter((action): action is Move => {
    if (action.type === "question") return true;
    if (action.type === "search") return own.every((clue) => mapIndex.allowedBy(clue).has(action.space));
    if (action.type !== "cube" && action.type !== "disc") return false;
    const clue = own[action.clue ?? 0];
    return clue === undefined || mapIndex.allowedBy(clue).has(action.space) === (action.type === "disc");
  });
}

export function choicesAt(space: Space, moves: Move[], view: View, seat: Seat, sets: TokenSet[]) {
  // Which of two colours searches matters only where one of them has a disc already.
  const hasDisc = view.tokens.some((token) => token.space === space && token.seat === seat);
  return moves
    .filter((move) => move.space === space && (move.type !== "search" || hasDisc || !move.clue))
    .map((move) => {
      const set = setOf(sets, { seat: move.type === "question" ? move.seat : seat, clue: move.clue });
      const which = (text: string) => (view.players.length === 2 ? withClue(text, move.clue ?? 0) : text);
      const label = {
        question: m.habitat_ask_name({ name: set?.name ?? "" }),
        search: hasDisc ? which(m.habitat_search_here()) : m.habitat_search_here(),
        cube: which(m.habitat_place_cube()),
        disc: which(m.habitat_place_disc()),
      }[move.type];
      return { move, set, label };
    });
}

/** Returns the instruction for the player whose move it is. */
export function instruction({ waiting, opening }: View): string {
  if (waiting?.for === "move") return m.habitat_your_turn_pick_space_to_ask();
  if (waiting?.for !== "token") return m.habitat_your_keeper_must_answer();
  if (waiting.kind === "disc") return m.habitat_your_disc_is_there_already();
  return opening ? m.habitat_to_open_put_cube_on_space() : m.habitat_you_got_no_so_put();
}

/** Explains why a move that the player might expect at `space` is not offered. It is empty if none is missing. */
export function obstacle(space: Space, offered: Move[], { waiting, tokens }: View): string {
  const here = tokens.filter((token) => token.space === space);
  if (here.some(({ kind }) => kind === "cube")) return m.habitat_cube_has_closed_this_space();
  if (waiting?.for === "move") {
    if (!offered.some(({ type }) => type === "search")) return m.habitat_no_search_here_your_clue();
    return here.some(({ seat }) => seat !== waiting.seat) ? m.habitat_nobody_answers_twice_for_space() : "";
  }
  if (waiting?.for !== "token" || offered.length > 0) return "";
  if (here.some(({ seat }) => seat === waiting.seat)) return m.habitat_you_have_token_here_already();
  return waiting.kind === "cube"
    ? m.habitat_your_clue_allows_this_space()
    : m.habitat_your_clue_rules_this_space();
}
