import type { Scene } from "../game";
import type { Fourplay } from "./game";
import type { Tile } from "./types";

export function narrate({ history, first, view, nameOf }: Scene<Fourplay>): string[] {
  const letter = ([row, column]: Tile) => view.board[row]?.[column]?.toUpperCase();
  const name = (seat: number) => {
    const owner = view.owners[seat] ?? null;
    return owner === null ? "Someone" : nameOf(owner);
  };
  return history
    .filter(({ key }) => key >= first)
    .flatMap(({ event }) => {
      switch (event.type) {
        case "swapped":
          return `${name(event.seat)} swaps ${letter(event.to)} and ${letter(event.from)}.`;
        case "scored":
          return `The score is ${event.score}.`;
        case "best_reached":
          return "It is the best so far.";
        case "signalled":
          return event.ask === null
            ? `${name(event.seat)} points at ${letter(event.at)}.`
            : `${name(event.seat)} asks for ${event.ask === "vowel" ? "a vowel" : event.ask.toUpperCase()}.`;
        case "day_ended":
          return "The day ends.";
        default:
          return [];
      }
    });
}
