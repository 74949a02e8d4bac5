import { DESKTOP, expect, test } from "./harness";

test("a game outlives a killed server and a reload, and is played again", async ({ newPlayer, server }) => {
  const ada = await newPlayer("Ada", { ...DESKTOP, reducedMotion: "no-preference" });
  const bo = await newPlayer("Bo");
  await bo.join(await ada.makeRoom("Rock-paper-scissors", (form) => form.getByLabel("3").check()));
  await ada.start();
  await expect(ada.button("Rock")).toBeEnabled();
  await expect(ada.page).toHaveTitle(/Your turn/);
  await ada.page.keyboard.press("r");
  await expect(ada.page).not.toHaveTitle(/Your turn/);
  await bo.expectText("Ready");
  expect(await bo.page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);

  await server.kill();
  await bo.expectText("Reconnecting…");
  await expect(bo.button("Paper")).toBeDisabled();
  await server.start();
  await ada.expectLive();
  await bo.expectLive();
  await ada.expectText("You chose rock");
  expect(bo.updates.flatMap(({ view, events }) => JSON.stringify([view, events])).join()).not.toContain(
    "rock",
  );
  await bo.button("Scissors").click();
  await ada.expectText("You take the round.");

  await bo.page.reload();
  await bo.expectText("Rock blunts scissors");
  for (const round of [2, 3]) {
    await bo.expectText(`Round ${round} of 3`);
    await bo.button("Paper").click();
    await ada.button("Paper").click();
  }
  await ada.expectText("You win!");
  await bo.expectText("Ada wins");
  await expect(bo.page.getByRole("group", { name: "Ada’s score" })).toContainText("1");

  const first = ada.room;
  await bo.button("Play again").click();
  await ada.expectText("The next room is open.");
  await ada.button("Play again").click();
  await ada.expectText("Waiting for Bo to start");
  expect(ada.room).not.toBe(first);
  await bo.start();
  await ada.expectText("Round 1 of 3");
});

test("typing in the chat throws nothing", async ({ newPlayer }) => {
  const ada = await newPlayer("Ada", DESKTOP);
  await ada.makeRoom("Rock-paper-scissors");
  await ada.button("Add random bot").click();
  await ada.start();
  await expect(ada.button("Rock")).toBeEnabled();
  await ada.button("Chat").click();
  await ada.page.getByPlaceholder("Message").pressSequentially("rps\n");
  await expect(ada.page.getByRole("log")).toContainText("rps");
  await ada.expectText("Make your throw");
});
