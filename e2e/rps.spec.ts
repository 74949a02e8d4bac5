import { Api } from "@parlor/client";
import { DESKTOP, expect, test } from "./harness";
import { begin } from "./harness/scene";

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
    // A throw that follows the last one at once counts as a double tap.
    await bo.page.waitForTimeout(600);
    await bo.button("Paper").click();
    await ada.button("Paper").click();
  }
  await ada.expectText("You win!");
  await bo.expectText("Ada wins");
  await expect(bo.page.getByRole("group", { name: "Ada’s score" })).toContainText("1");

  const first = ada.room;
  await bo.button("Play again").click();
  await ada.expectText("Someone wants to play again.");
  await ada.button("Play again").click();
  await bo.expectText("Waiting for Ada to start");
  await ada.expectText("Ready when you are");
  expect(ada.room).not.toBe(first);
  await ada.start();
  await bo.expectText("Round 1 of 3");
});

test("a page that slept through a long backlog catches up", async ({ newPlayer, server }) => {
  const ada = await newPlayer("Ada");
  await ada.makeRoom("Rock-paper-scissors");
  const host = await ada.api();
  const { token } = await host.createGuest("Bo");
  const guest = new Api({ url: server.directUrl, token });
  const { id, invite } = await host.createRoom({ game: "rps", options: { rounds: 1000 } });
  await guest.join(id, invite);
  await host.start(id);
  await ada.page.clock.install();
  await ada.page.goto(`/r/${id}`);
  await ada.expectText("Round 1 of 1000");

  // With its timers stopped, the page makes no attempt to reconnect.
  await ada.page.clock.pauseAt(Date.now() + 2000);
  await server.kill();
  await server.start();
  for (let round = 1; round <= 300; round++) {
    await host.act(id, { id: `${round}`, action: { type: "throw", hand: "rock" } });
    await guest.act(id, { id: `${round}`, action: { type: "throw", hand: "paper" } });
  }
  await expect(ada.button("Rock")).toBeDisabled();
  await ada.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await ada.expectText("Round 301 of 1000");
  await expect(ada.button("Rock")).toBeEnabled();
  const events = ada.updates.flatMap(({ events }) => events as { type: string }[]);
  expect(events.filter(({ type }) => type === "revealed")).toHaveLength(300);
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

test("the result waits until the last hands are shown", async ({ newPlayer, server }) => {
  const ada = await newPlayer("Ada", { reducedMotion: "no-preference" });
  const { room, apis } = await begin(ada, server, { game: "rps", options: { rounds: 1 } }, ["Bo"]);
  await apis[1]!.act(room, { id: "1", action: { type: "throw", hand: "scissors" } });
  await ada.page.goto(`/r/${room}`);
  await expect(ada.button("Rock")).toBeEnabled();
  await ada.page.evaluate(() => {
    const { body } = document;
    new MutationObserver(() => {
      if (body.innerText.includes("You win!")) body.dataset.withResult ??= body.innerText;
    }).observe(body, { childList: true, subtree: true });
  });
  await ada.button("Rock").click();
  await expect(ada.page.locator("body")).toHaveAttribute("data-with-result", /Rock blunts scissors/);
});
