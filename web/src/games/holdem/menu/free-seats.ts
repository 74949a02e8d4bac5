import type { Player, Seat } from "../types";

/** One empty seat in each gap, with the players who would act just before and just after someone who moved there. */
export function freeSeats(
  seats: ({ seat: Seat; player: Player } | null)[],
  own: Seat,
): { seat: Seat; after?: Player; before?: Player }[] {
  const others = seats.filter((it) => it !== null).filter(({ seat }) => seat !== own);
  return [...seats.keys()]
    .filter((seat) => !seats[seat])
    .map((seat) => ({
      seat,
      after: (others.findLast((it) => it.seat < seat) ?? others.at(-1))?.player,
      before: (others.find((it) => it.seat > seat) ?? others[0])?.player,
    }))
    .filter((it, index, all) => all.findIndex(({ after }) => after === it.after) === index);
}
