import { m } from "#messages";
import type { GameModule, Scene, Term } from "../game";
import { namer } from "./colours";
import type { Habitat } from "./game";
import Options from "./Options.svelte";
import Preparation from "./Preparation.svelte";
import { tell } from "./story";
import Table from "./Table.svelte";

export default {
  Table,
  Options,
  singleUseOptions: ["puzzle", "sealed", "players"],
  Preparation,
  describe,
  narrate,
  endingNotice: m.habitat_game_ends_after_this_audit(),
  refusals: () => ({
    against_clue: ({ space = "" }) => m.habitat_that_does_not_agree_with_your_clue({ space }),
    space_closed: ({ space = "" }) => m.habitat_space_has_cube_on_it_so_it_is({ space }),
    token_there: ({ space = "" }) => m.habitat_there_is_already_token_of_that_colour({ space }),
    not_now: () => m.habitat_game_is_waiting_for_something(),
  }),
} satisfies GameModule<Habitat>;

function describe({ advanced, puzzle, sealed }: Habitat["options"]): Term[] {
  const terms: Term[] = [advanced ? m.habitat_advanced_clues() : m.habitat_standard_clues()];
  if (puzzle !== null) terms.push({ warning: m.habitat_host_supplied_this_puzzle_and_so_has_seen() });
  if (sealed !== null) terms.push({ warning: m.habitat_sealed_room_is_for_people() });
  return terms;
}

function narrate({ history, first, view, nameOf }: Scene<Habitat>): string[] {
  return tell(history, namer(view, nameOf), first).map(({ text }) => text);
}
