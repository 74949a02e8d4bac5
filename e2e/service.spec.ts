import { test } from "./harness";
import { playLiarsDice } from "./harness/liars-dice";

test("Liar's Dice, a Python service, is played to the end at the generic table", async ({
  server,
  newPlayer,
}) => {
  await playLiarsDice(server, newPlayer, "examples/liars_dice.py");
});
