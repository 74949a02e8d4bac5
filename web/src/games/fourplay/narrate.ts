import { m } from "#messages";
import type { Scene } from "../game";
import type { Fourplay } from "./game";
import type { Tile } from "./types";

export function narrate({ history, first, view, nameOf }: Scene<Fourplay>): string[] {
  const letter = ([row, column]: Tile) => view.board[row]?.[column]?.toUpperCase() ?? "";
  const wanted = (ask: string) => (ask === "vowel" ? m.fourplay_a_vowel() : ask.toUpperCase());
  const name = (seat: number) => {
    const owner = view.owners[seat] ?? null;
    return owner === null ? m.fourplay_someone() : nameOf(owner);
  };
  return history
    .filter(({ key }) => key >= first)
    .flatMap(({ event }) => {
      switch (event.type) {
        case "swapped":
          return m.fourplay_name_swaps_letter_and_letter2({
            name: name(event.seat),
            letter: letter(event.to),
            letter2: letter(event.from),
          });
        case "scored":
          return m.fourplay_the_score_is_score({ score: event.score });
        case "best_reached":
          return m.fourplay_it_is_best_so_far();
        case "signalled":
          return event.ask === null
            ? m.fourplay_name_points_at_letter({ name: name(event.seat), letter: letter(event.at) })
            : m.fourplay_name_asks_for_letter({ name: name(event.seat), letter: wanted(event.ask) });
        case "day_ended":
          return m.fourplay_the_day_ends();
        default:
          return [];
      }
    });
}
