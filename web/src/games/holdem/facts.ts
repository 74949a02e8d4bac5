import { m } from "#messages";
import type { Unit } from "../../app/amounts";
import { changesTable, type History } from "./story";
import type { Options, Player, View } from "./types";
import { stakesText, variantNames } from "./wording";

/**
 * The short phrases above the table. `staged` is the view that is drawn, which may lag behind `view` and so
 * does not give a result away. `time` is what is left of a tournament's level or break.
 */
export function facts(view: View, staged: View, options: Options, unit?: Unit, time?: string): string[] {
  const { level, next_stakes, next_variant, hands_left } = view;
  const inHand = staged.phase === "in_hand";
  const stakes = next_stakes
    ? m.holdem_next_hand_blinds_blinds({ blinds: stakesText(next_stakes, unit) })
    : level && stakesText(view);
  const phrases = [
    view.paused && (inHand && staged.table !== null ? m.holdem_pausing_after_this_hand() : m.holdem_paused()),
    options.tables > 1 && staged.table !== null && tableName(staged),
    options.dealers_choice.length > 0 && variantNames[staged.variant],
    next_variant &&
      next_variant !== staged.variant &&
      m.holdem_next_game({ game: variantNames[next_variant] }),
    staged.bomb_pot && m.holdem_bomb_pot(),
    view.bomb_pot_next && m.holdem_bomb_pot_next_hand(),
    ...(level?.on_break
      ? [m.holdem_break()]
      : [level && m.holdem_level_level({ level: level.number }), stakes]),
    time,
    staged.tournament && m.holdem_players_still_in({ count: staged.tournament.left }),
    staged.tournament?.hand_for_hand && m.holdem_hand_for_hand(),
    hands_left !== null &&
      (hands_left > 0
        ? m.holdem_count_more_hands({ count: hands_left })
        : m.holdem_no_more_hands_after_this()),
  ];
  return phrases.filter((phrase): phrase is string => Boolean(phrase));
}

export function tableName({ table, tournament }: View): string {
  return tournament?.tables.length === 1
    ? m.holdem_final_table()
    : m.holdem_table_table({ table: table ?? 0 });
}

/** Tells a player that they were moved, until their first hand at the new table is over. */
export function moveNotice(history: History, you: Player | null, view: View): string | undefined {
  const events = history.map(({ event }) => event);
  const at = events.findLastIndex((event) => event.type === "took_seat" && event.player === you);
  const move = events[at];
  if (move?.type !== "took_seat" || move.table !== view.table || view.table_seat === null) return undefined;
  // The final table draws all its seats again, so nobody comes `from` a table.
  const isFinal = events.slice(0, at).findLast(changesTable)?.type === "final_table";
  const since = events.slice(at).map(({ type }) => type);
  const hasPlayed = since.includes("dealt") && since.includes("hand_ended", since.indexOf("dealt"));
  if (hasPlayed || (move.from === null && !isFinal)) return undefined;
  const seat = move.seat + 1;
  return isFinal
    ? m.holdem_you_have_moved_to_final({ seat })
    : m.holdem_you_have_moved_to_table({ table: move.table, seat });
}
