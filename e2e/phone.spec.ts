import { expect, test } from "./harness";
import { enter } from "./harness/fourplay";

const GAME = "Rock-paper-scissors";

for (const viewport of [
  { width: 360, height: 520 },
  { width: 667, height: 331 },
]) {
  test(`at ${viewport.width}×${viewport.height}, joining and adding a bot need no scrolling`, async ({
    newPlayer,
  }) => {
    const [ada, bo] = [await newPlayer("Ada", { viewport }), await newPlayer("Bo", { viewport })];
    const link = await ada.makeRoom(GAME);
    await expect(ada.button("Add random bot")).toBeInViewport({ ratio: 1 });
    await bo.page.goto("/");
    await expect(bo.button("Play today’s puzzle")).toBeAttached();
    await expect(bo.page.getByLabel("Room code")).toBeInViewport({ ratio: 1 });
    await bo.page.getByLabel("Room code").fill(`Come and play: ${link} !`);
    await bo.button("Join").click();
    await bo.expectText("Ada invites you");
  });
}

test("practice is labelled and does not pile up, and all of one's rooms can be shown", async ({
  newPlayer,
}) => {
  const ada = await newPlayer("Ada");
  const rooms = ada.page.getByRole("region", { name: "Your rooms" }).getByRole("link");
  await enter(ada, "Practice");
  await ada.page.goto("/");
  await ada.button("Practice").click();
  await ada.expectLive();
  await ada.page.goto("/");
  await expect(rooms).toHaveText([/Fourplay practice/]);

  const api = await ada.api();
  for (let count = 0; count < 101; count++) await api.createRoom({ game: "rps" });
  await ada.page.reload();
  await ada.button("Show all your rooms").click();
  await expect(rooms).toHaveCount(102);
});

test("the second tap of a double tap presses nothing that the first brought up", async ({ newPlayer }) => {
  const ada = await newPlayer("Ada");
  await ada.makeRoom("Texas hold");
  await ada.doubleTap(ada.button("Add random bot"));
  await ada.doubleTap(ada.button("Chat"));
  await ada.page.waitForTimeout(500);
  await expect(ada.page.getByRole("dialog", { name: "Chat" })).toBeVisible();
  expect((await (await ada.api()).room(ada.room)).lobby.members).toHaveLength(2);
});

test("the screen is kept on in a room, again after the page was hidden, and no longer", async ({
  newPlayer,
}) => {
  const ada = await newPlayer("Ada");
  // A headless browser has no screen, and none offers the lock over plain HTTP.
  await ada.page.addInitScript(() => {
    const count = (change: number) => {
      const { dataset } = document.documentElement;
      dataset.locks = String(Number(dataset.locks ?? 0) + change);
    };
    const request = () => (count(1), Promise.resolve({ release: () => count(-1) }));
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  const root = ada.page.locator("html");
  await ada.makeRoom(GAME);
  await expect(root).toHaveAttribute("data-locks", "1");
  await ada.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(root).toHaveAttribute("data-locks", "2");
  await ada.page.getByRole("link", { name: "Parlor home" }).click();
  await expect(root).toHaveAttribute("data-locks", "0");
});
