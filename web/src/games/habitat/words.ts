import { m } from "#messages";
import type { Kind } from "./types";

export const NAMES = {
  forest: m.habitat_forest(),
  desert: m.habitat_desert(),
  swamp: m.habitat_swamp(),
  mountain: m.habitat_mountain(),
  water: m.habitat_water(),
  bear: m.habitat_bear_territory(),
  cougar: m.habitat_cougar_territory(),
  stone: m.habitat_stone(),
  shack: m.habitat_shack(),
  white: m.habitat_white(),
  green: m.habitat_green(),
  blue: m.habitat_blue(),
  black: m.habitat_black(),
  disc: m.habitat_disc(),
  cube: m.habitat_cube(),
};

/** A token in a sentence, such as "a cube". */
export const aToken = (kind: Kind) => (kind === "disc" ? m.habitat_a_disc() : m.habitat_a_cube());

/** Says which of a player's two clues is meant. */
export const withClue = (text: string, clue: number) =>
  m.habitat_text_clue_number({ text, number: clue + 1 });
