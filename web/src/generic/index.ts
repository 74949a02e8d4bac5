import { catalog } from "../app/catalog.svelte";
import type { GameModule, GameTypes } from "../games/game";
import Table from "./AnyTable.svelte";
import Options from "./Options.svelte";
import { filled, isFields, isPlain, label, namesOf, phrase } from "./reading";
import { fieldsOf } from "./schema";

const LONGEST_TERM = 40;

/** This module serves every game that has no folder of its own. */
export default {
  Table,
  Options,
  describe(options, { game }) {
    const summary = catalog.summary(game);
    const [schemas, names] = [new Map(fieldsOf(summary?.options_schema)), namesOf(summary ?? {})];
    return filled(isFields(options) ? options : {})
      .filter(([, value]) => isPlain(value))
      .map(
        ([key, value]) =>
          `${names.word?.(key) ?? schemas.get(key)?.title ?? label(key)}: ${phrase(key, value, names)}`,
      )
      .filter((term) => term.length <= LONGEST_TERM);
  },
} satisfies GameModule<GameTypes>;
