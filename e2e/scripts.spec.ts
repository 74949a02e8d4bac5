import { mkdirSync, copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DESKTOP, expect, expectAccessible, test } from "./harness";
import { ROOT } from "./harness/run";
import { begin } from "./harness/scene";
import { picture } from "./harness/script";

const script = (name: string) => join(ROOT, `tests/scripts/${name}.js`);

test("a script with no screen is played at the generic table, text and all", async ({
  newPlayer,
  server,
}) => {
  await server.kill();
  await server.start("--game", script("clues"));
  const sideways = { viewport: { width: 640, height: 360 } };
  const [ann, bob, cy] = [
    await newPlayer("Ann"),
    await newPlayer("Bob", sideways),
    await newPlayer("Cy", DESKTOP),
  ];
  const link = await ann.makeRoom(/Clues/, async (form) => {
    await form.getByLabel("The word").selectOption("piano");
    await form.getByText("How to play").click();
    await expect(form.getByRole("listitem")).toHaveText(["Take turns.", "<b>Be kind.</b>"]);
  });
  for (const player of [bob, cy]) await player.join(link);
  await ann.start();
  await ann.expectText("PIANO");
  await ann.page.getByLabel("Your clue").fill("piano");
  await ann.button("Give clue").click();
  await ann.expectText("That is the word itself.");
  await expect(ann.page.getByLabel("Your clue")).toHaveValue("piano");
  await ann.page.getByLabel("Your clue").fill("<i>keys</i>");
  await ann.button("Give clue").click();
  await bob.expectText("Ann says <i>keys</i>.");
  await bob.page.getByLabel("Your clue").fill("music");
  for (const player of [ann, bob, cy]) await picture(player, `generic-${player.name}`);
  await expectAccessible(bob);
  await bob.page.getByLabel("Your clue").press("Enter");
  await cy.button("Guess PIANO").click();
  for (const text of ["Cy has it!", "Insiders (1): Ann and Bob", "Cy: 2.5"]) await ann.expectText(text);
  await picture(ann, "result");
});

test("a screen that fails gives way to the generic table", async ({ newPlayer, server, folder }) => {
  mkdirSync(join(folder, "files"));
  copyFileSync(script("coins"), join(folder, "rules.js"));
  writeFileSync(join(folder, "files/index.html"), "<p>It never says that it is ready.</p>");
  await server.kill();
  await server.start("--game", folder);
  const ann = await newPlayer("Ann");
  await ann.page.goto(`/r/${(await begin(ann, server, { game: "coins" }, ["Bob"])).room}`);
  await ann.expectText("own table failed");
  await ann.button("Hide 2").click();
  await ann.expectText("Waiting for the others");
});
