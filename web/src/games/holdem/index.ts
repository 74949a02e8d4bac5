import { m } from "#messages";
import type { GameModule, Scene } from "../game";
import type { Holdem } from "./game";
import { describe, lateEntry } from "./options/describe";
import Options from "./options/DeferredOptions.svelte";

import { tell } from "./story";
import Table from "./Table.svelte";
import { unitsOf } from "./units";
import { cardText } from "./wording";

export default {
  Table,
  Options,
  describe,
  lateEntry,
  narrate,
  endingNotice: m.holdem_game_ends_after_this_hand(),
  refusals: async (options) => (await import("./refusals")).refusals(options),
} satisfies GameModule<Holdem>;

function narrate({ history, first, lobby, nameOf }: Scene<Holdem>): string[] {
  return tell(history, nameOf, unitsOf(lobby.options as Holdem["options"]))
    .filter(({ key }) => key >= first)
    .map(({ text, cards = [] }) => `${[text, ...cards.map(cardText)].join(" ")}.`);
}
