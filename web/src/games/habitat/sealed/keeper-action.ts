import { truthfulMoves } from "../choices";
import type { MapIndex } from "../clues";
import type { Action, Opening } from "../types";

/**
 * Returns the action that a keeper sends now without asking its player. Only `open` reveals a clue, and it
 * is offered only at the end.
 */
export function keeperAction(legal: Action[], openings: Opening[], mapIndex: MapIndex): Action | undefined {
  if (openings.length === 0) return undefined;
  const own = openings.map(({ clue }) => clue);
  return legal
    .map((offer): Action | undefined => {
      if (offer.type === "open") return { type: "open", clues: openings };
      if (offer.type === "no_space")
        return truthfulMoves(legal, own, mapIndex).length === 0 ? offer : undefined;
      if (offer.type !== "answer") return undefined;
      const clue = own[offer.clue];
      return clue && mapIndex.allowedBy(clue).has(offer.space) === offer.fits ? offer : undefined;
    })
    .find(Boolean);
}
