import type { GameModule, Scene, Term } from "../game";
import { namer } from "./colours";
import type { Habitat } from "./game";
import Options from "./Options.svelte";
import Preparation from "./Preparation.svelte";
import { tell } from "./story";
import Table from "./Table.svelte";

export default {
  Table,
  Options,
  singleUseOptions: ["puzzle", "sealed", "players"],
  Preparation,
  describe,
  narrate,
  roundName: "audit",
} satisfies GameModule<Habitat>;

function describe({ advanced, puzzle, sealed }: Habitat["options"]): Term[] {
  const terms: Term[] = [advanced ? "Advanced clues" : "Standard clues"];
  if (puzzle !== null) terms.push({ warning: "The host supplied this puzzle, and so has seen every clue." });
  if (sealed !== null)
    terms.push({ warning: "A sealed room is for people, not bots. Each player needs their own clue file." });
  return terms;
}

function narrate({ history, first, view, nameOf }: Scene<Habitat>): string[] {
  return tell(history, namer(view, nameOf), first).map(({ text }) => text);
}
