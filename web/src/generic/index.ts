import type { GameModule, GameTypes } from "../games/game";
import Options from "./Options.svelte";
import { filled, isFields, isPlain, label, phrase } from "./reading";
import Table from "./Table.svelte";

const LONGEST_TERM = 40;

/** This module serves every game that has no folder of its own. */
export default {
  Table,
  Options,
  describe: (options) =>
    filled(isFields(options) ? options : {})
      .filter(([, value]) => isPlain(value))
      .map(([key, value]) => `${label(key)}: ${phrase(key, value)}`)
      .filter((term) => term.length <= LONGEST_TERM),
} satisfies GameModule<GameTypes>;
