import type { GameModule } from "../game";
import type { Holdem } from "./game";
import { describe } from "./options/describe";
import Options from "./options/Options.svelte";
import Table from "./Table.svelte";

export default { Table, Options, describe, roundName: "hand" } satisfies GameModule<Holdem>;
