import type { GameModule, GameTypes } from "../games/game";
import Table from "./Table.svelte";

/** This module serves a game that brings its table as a plain JavaScript module. */
export default { Table } satisfies Partial<GameModule<GameTypes>>;
