import { expect, expectAccessible, test } from "./harness";
import { begin } from "./harness/scene";

test("a full table has a waiting list, and its host runs the game without playing", async ({
  newPlayer,
  server,
}) => {
  const [ada, di] = [await newPlayer("Ada"), await newPlayer("Di")];
  const options = { seats: 3, turn_seconds: 600, approvals: true };
  const { room, apis } = await begin(ada, server, { game: "holdem", options }, ["Bo", "Cy"]);
  const { invite } = (await apis[0]!.room(room)).lobby;
  await di.join(`/r/${room}#${invite}`, "Wait for a seat");
  await di.expectText("The next free seat is yours.");

  await ada.page.goto(`/r/${room}`);
  await ada.button("People").click();
  await expect(ada.page.getByRole("list", { name: "Waiting list" })).toContainText("Di");
  await ada.confirm("Make Bo a co-host", "Make co-host");
  await expect(ada.page.getByRole("list", { name: "Players" })).toContainText(/Bo\s*co-host/);
  await expectAccessible(ada);
  await ada.confirm("Host without playing", "Give up the seat");
  await di.expectText("A seat has come free, and it is yours.");
  await ada.page.keyboard.press("Escape");
  await ada.expectText("You are running the game.");
  await ada.button("Approve").click();
  await expect
    .poll(async () => (await (await di.api()).room(room)).view)
    .toMatchObject({ seats: [{ stack: 1000 }, {}, {}] });
});

test("a late seat in a tournament says what it costs, and is not offered once entry has closed", async ({
  newPlayer,
  server,
}) => {
  const [ada, di] = [await newPlayer("Ada"), await newPlayer("Di")];
  const options = { unit: { symbol: "€", decimals: 0 }, tournament: { buy_in: 20, open_levels: 1 } };
  const { room, apis } = await begin(ada, server, { game: "holdem", options }, ["Bo", "Cy"]);
  await di.join(`/r/${room}#${(await apis[0]!.room(room)).lobby.invite}`, "Watch instead");
  await di.button("Take a seat").click();
  await di.expectText("A seat costs €20, also as a rebuy.");
  await di.button("Cancel").click();
  await apis[0]!.act(room, { id: "1", action: { type: "set_clock", minute: 10 } });
  await di.page.reload();
  await di.expectText("Level 2");
  await expect(di.button(/a seat/)).toBeHidden();
});

test("a newcomer's first form shows its button without scrolling", async ({ newPlayer }) => {
  const ada = await newPlayer("Ada");
  await ada.page.goto("/");
  await ada.button(/Texas hold/).click();
  await expect(ada.page.getByLabel("Small blind")).toBeVisible();
  await expect(ada.button("Make the room")).toBeInViewport({ ratio: 1 });
  await ada.page.setViewportSize({ width: 640, height: 360 });
  await ada.page.waitForTimeout(400);
  await ada.page.setViewportSize({ width: 1280, height: 800 });
  await ada.page.waitForTimeout(400);
});
