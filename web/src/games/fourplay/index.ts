import { m } from "#messages";
import type { GameModule } from "../game";
import type { Fourplay } from "./game";
import { narrate } from "./narrate";
import Options from "./Options.svelte";
import Replay from "./Replay.svelte";
import Table from "./Table.svelte";

export default {
  Table,
  Options,
  Replay,
  narrate,
  refusals: () => ({
    not_neighbours: () => m.fourplay_only_tiles_that_share_side(),
    not_your_quadrant: () => m.fourplay_both_tiles_must_be_in_one(),
    not_at_border: () => m.fourplay_ask_for_tile_that_touches(),
    no_such_letter: () => m.fourplay_that_quadrant_does_not_have_that_letter(),
  }),
  describe: ({ practice }) =>
    practice
      ? [m.fourplay_solo_practice(), m.fourplay_not_ranked()]
      : [m.fourplay_todays_board(), m.fourplay_ranked(), m.fourplay_ends_at_midnight_utc()],
} satisfies GameModule<Fourplay>;
