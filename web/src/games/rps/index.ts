import { m } from "#messages";
import type { GameModule } from "../game";
import type { Rps } from "./game";
import { narrate } from "./narrate";
import Options from "./Options.svelte";
import Table from "./Table.svelte";

export default {
  Table,
  Options,
  narrate,
  describe: ({ rounds }) => [m.rps_count_rounds({ count: rounds })],
  refusals: () => ({ already_thrown: () => m.rps_you_have_already_thrown_this_round() }),
} satisfies GameModule<Rps>;
