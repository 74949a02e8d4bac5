import { m } from "#messages";
import { NAMES } from "./words";
import { distance, locate, SPACES } from "./hex";
import type { Clue, Map as Land, Space, Token } from "./types";

export const TERRAINS = ["forest", "desert", "swamp", "mountain", "water"] as const;
export type Terrain = (typeof TERRAINS)[number];
export type Animal = "bear" | "cougar";

/** Every clue that a player can hold: 23, or 48 in the advanced game. */
export function allClues(advanced: boolean): Clue[] {
  const clues = [
    ...TERRAINS.flatMap((first, index) =>
      TERRAINS.slice(index + 1).map((other) => `on ${first} or ${other}`),
    ),
    ...[...TERRAINS, "animal"].map((feature) => `within 1 of ${feature}`),
    ...["stone", "shack", "bear", "cougar"].map((feature) => `within 2 of ${feature}`),
    ...["white", "green", "blue", ...(advanced ? ["black"] : [])].map((color) => `within 3 of ${color}`),
  ];
  return advanced ? [...clues, ...clues.map((clue) => `not ${clue}`)] : clues;
}

export function inWords(clue: Clue): string {
  const { negated, reach, features } = parse(clue);
  const [first = "", second = ""] = features.map((feature) => THINGS[feature] ?? feature);
  if (reach === 0)
    return negated
      ? m.habitat_on_neither_first_nor_second({ first, second })
      : m.habitat_on_first_or_second({ first, second });
  return negated
    ? m.habitat_not_within_count_spaces_of_thing({ reach, thing: first })
    : m.habitat_within_count_spaces_of_thing({ reach, thing: first });
}

/** Looks up what is on each space of one map, and caches the spaces that each clue allows. */
export class MapIndex {
  readonly #allowed = new Map<Clue, Set<Space>>();

  constructor(private readonly land: Land) {}

  at(space: Space) {
    const { column, row } = locate(space);
    const letter = this.land.terrain[row]?.charAt(column).toLowerCase();
    return {
      terrain: TERRAINS.find((terrain) => terrain.charAt(0) === letter) ?? "water",
      animals: (["bear", "cougar"] as const).filter((animal) => this.land[animal].includes(space)),
      structure: this.land.structures.find((structure) => structure.space === space),
    };
  }

  describe(space: Space): string {
    const { terrain, animals, structure } = this.at(space);
    const built = structure
      ? [m.habitat_structure({ color: NAMES[structure.color], kind: NAMES[structure.kind] })]
      : [];
    return [NAMES[terrain], ...animals.map((animal) => NAMES[animal]), ...built].join(", ");
  }

  allowedBy(clue: Clue): ReadonlySet<Space> {
    const known = this.#allowed.get(clue);
    if (known) return known;
    const { negated, reach, features } = parse(clue);
    const sources = SPACES.filter((space) => features.some((feature) => this.#has(space, feature)));
    const isNear = (space: Space) => sources.some((source) => distance(source, space) <= reach);
    const allowed = new Set(SPACES.filter((space) => isNear(space) !== negated));
    this.#allowed.set(clue, allowed);
    return allowed;
  }

  /** The first of these tokens that the holder of `clue` could not have placed. */
  contradiction(clue: Clue, tokens: Token[]): Token | undefined {
    return tokens.find(({ space, kind }) => this.allowedBy(clue).has(space) !== (kind === "disc"));
  }

  #has(space: Space, feature: string): boolean {
    const { terrain, animals, structure } = this.at(space);
    if (feature === "animal") return animals.length > 0;
    return [terrain, ...animals, structure?.kind, structure?.color].some((found) => found === feature);
  }
}

const THINGS: Record<string, string> = {
  ...NAMES,
  animal: m.habitat_either_animals_territory(),
  white: m.habitat_a_white_structure(),
  green: m.habitat_a_green_structure(),
  blue: m.habitat_a_blue_structure(),
  black: m.habitat_a_black_structure(),
  stone: m.habitat_a_stone(),
  shack: m.habitat_a_shack(),
};

function parse(clue: Clue) {
  const [, not, reach, features = ""] = /^(not )?(?:on|within (\d) of) (.+)$/.exec(clue) ?? [];
  return { negated: Boolean(not), reach: Number(reach ?? 0), features: features.split(" or ") };
}
