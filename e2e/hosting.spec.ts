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
