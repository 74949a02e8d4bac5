import type { MapIndex } from "./clues";
import { setOf, type TokenSet } from "./colours";
import type { Action, Clue, Seat, Space, View } from "./types";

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
      const which = view.players.length === 2 ? ` (clue ${(move.clue ?? 0) + 1})` : "";
      const label = {
        question: `Ask ${set?.name}`,
        search: `Search here${hasDisc ? which : ""}`,
        cube: `Place cube${which}`,
        disc: `Place disc${which}`,
      }[move.type];
      return { move, set, label };
    });
}

/** Returns the instruction for the player whose move it is. */
export function instruction({ waiting, opening }: View): string {
  if (waiting?.for === "move") return "Your turn: pick a space to ask or search.";
  if (waiting?.for !== "token") return "Your keeper must answer.";
  if (waiting.kind === "disc")
    return "Your disc is there already. Put one on another space that your clue allows.";
  return `${opening ? "To open," : "You got a no, so"} put a cube on a space that your clue rules out.`;
}

/** Explains why a move that the player might expect at `space` is not offered. It is empty if none is missing. */
export function obstacle(space: Space, offered: Move[], { waiting, tokens }: View): string {
  const here = tokens.filter((token) => token.space === space);
  if (here.some(({ kind }) => kind === "cube")) return "A cube has closed this space.";
  if (waiting?.for === "move") {
    if (!offered.some(({ type }) => type === "search")) return "No search here: your clue rules it out.";
    return here.some(({ seat }) => seat !== waiting.seat) ? "Nobody answers twice for a space." : "";
  }
  if (waiting?.for !== "token" || offered.length > 0) return "";
  if (here.some(({ seat }) => seat === waiting.seat)) return "You have a token here already.";
  return waiting.kind === "cube"
    ? "Your clue allows this space, so your cube cannot go here."
    : "Your clue rules this space out, so your disc cannot go here.";
}
