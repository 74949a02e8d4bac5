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
  describe: ({ practice }) =>
    practice ? ["Solo practice", "Not ranked"] : ["Today’s board", "Ranked", "Ends at midnight UTC"],
} satisfies GameModule<Fourplay>;
