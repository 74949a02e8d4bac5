import type { GameModule, GameTypes } from "../games/game";
import Table from "./Table.svelte";

/** For a game that brings its table as a plain module. */
export default { Table } satisfies Partial<GameModule<GameTypes>>;
