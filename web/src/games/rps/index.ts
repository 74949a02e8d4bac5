import type { GameModule } from "../game";
import type { Rps } from "./game";
import Options from "./Options.svelte";
import Table from "./Table.svelte";

export default {
  Table,
  Options,
  describe: ({ rounds }) => [rounds === 1 ? "One round" : `${rounds.toLocaleString("en")} rounds`],
} satisfies GameModule<Rps>;
