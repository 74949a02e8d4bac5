import type { Offer } from "../game";
import type { Action } from "./types";

export type OfferOf<Type extends Action["type"]> = Offer<Extract<Action, { type: Type }>>;

export function offersOf<Type extends Action["type"]>(legal: Offer<Action>[], type: Type): OfferOf<Type>[] {
  return legal.filter((offer): offer is Offer<Action> & OfferOf<Type> => offer.type === type);
}

export function offerOf<Type extends Action["type"]>(
  legal: Offer<Action>[],
  type: Type,
): OfferOf<Type> | undefined {
  return offersOf(legal, type)[0];
}
