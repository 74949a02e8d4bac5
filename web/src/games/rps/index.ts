import type { GameModule } from "../game";
import type { Rps } from "./game";
import { narrate } from "./narrate";
import Options from "./Options.svelte";
import Table from "./Table.svelte";

export default {
  Table,
  Options,
  narrate,
  describe: ({ rounds }) => [rounds === 1 ? "One round" : `${rounds.toLocaleString("en")} rounds`],
} satisfies GameModule<Rps>;
