import type { GameModule } from "../game";
import type { Holdem } from "./game";
import Options from "./Options.svelte";
import Table from "./Table.svelte";
import { chips } from "./wording";

export default {
  Table,
  Options,
  roundName: "hand",
  describe: (options) => [
    `Blinds ${chips(options.small_blind)}/${chips(options.big_blind)}`,
    `${chips(options.stack)} chips each`,
    `${options.turn_seconds} s a turn`,
  ],
} satisfies GameModule<Holdem>;
