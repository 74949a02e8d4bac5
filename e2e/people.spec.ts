import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, expectAccessible, test, type Player } from "./harness";
import { enter } from "./harness/fourplay";

const GAME = "Rock-paper-scissors";

const seats = ({ page }: Player) => page.getByRole("list", { name: "Players" }).getByRole("listitem");
const messages = ({ page }: Player) => page.getByRole("log", { name: "Messages" }).getByRole("paragraph");

async function say(player: Player, text: string): Promise<void> {
  await player.page.getByPlaceholder("Message").pressSequentially(text);
  await player.page.keyboard.press("Enter");
}

test("the host locks the room, and makes a new link", async ({ newPlayer }) => {
  const [ada, bo] = [await newPlayer("Ada"), await newPlayer("Bo")];
  const link = await ada.makeRoom(GAME);
  await ada.button("Lock the room").click();
  await ada.expectText("nobody new can come in");
  await bo.page.goto(link);
  await bo.expectText("This room is locked");
  await ada.button("Unlock").click();
  await ada.confirm("New link", "Make new ones");
  await expect(ada.page).not.toHaveURL(link);
  await bo.page.reload();
  await bo.expectText("This link no longer works");
  await bo.join(await ada.page.getByLabel("Invitation link", { exact: true }).inputValue());
});

test("a spectator who asks first to play again takes nobody's place", async ({ newPlayer }) => {
  const [ada, bo, cy] = [await newPlayer("Ada"), await newPlayer("Bo"), await newPlayer("Cy")];
  const link = await ada.makeRoom(GAME);
  await bo.join(link);
  await cy.join(link, "Watch");
  await ada.start();
  await (await ada.api()).end(ada.room);
  await cy.button("Play again").click();
  await expect(seats(cy)).toHaveText([/Ada.*host · not back yet/s, /Bo.*not back yet/s]);
  await cy.expectText("You are watching.");
  await ada.button("Play again").click();
  await ada.expectText("Waiting for Bo to come back");
  await expect(ada.button("Start the game")).toBeDisabled();
  await bo.button("Play again").click();
  await ada.start();
});

test("strangers are offered no power over each other, and play again with anyone", async ({
  newPlayer,
  server,
}) => {
  const ada = await newPlayer("Ada");
  await ada.page.goto("/");
  await ada.page.getByRole("button", { name: GAME }).click();
  await ada.page.getByLabel("Your name").fill("Ada");
  await ada.button(/^Play with anyone/).click();
  await ada.expectLive();
  const stranger = await server.guest("Bo");
  const { id } = await stranger.match("rps");
  await ada.button("People").click();
  await expect(seats(ada)).toHaveCount(2);
  await expect(ada.button(/^(Remove|End game)/)).toHaveCount(0);
  await ada.button("Close").click();
  await stranger.leave(id);
  await ada.expectText("Playing again finds you new players.");
  await ada.button("Play again").click();
  await ada.expectText("Waiting for 1 more player");
  expect((await (await server.guest("Cy")).match("rps")).id).toBe(ada.room);
});

test("giving a seat picks the player who is away, warns about one's own, and keeps the chat's authors", async ({
  newPlayer,
}) => {
  const [ada, bo, cy] = [await newPlayer("Ada"), await newPlayer("Bo"), await newPlayer("Cy")];
  const link = await ada.makeRoom(GAME);
  await bo.join(link);
  await cy.join(link, "Watch");
  await (await bo.api()).say(bo.room, "I must go");
  const choice = ada.page.getByLabel("Whose seat");
  await ada.button("Give a seat to Cy").click();
  await ada.button("Hand it over").click();
  await ada.expectText("Choose one.");
  await choice.selectOption({ label: "Ada (you)" });
  await ada.expectText("That is your own seat.");
  await ada.button("Close").click();

  await bo.page.goto("about:blank");
  await expect(seats(ada).last()).toContainText("away");
  await ada.button("Give a seat to Cy").click();
  await expect(choice).toHaveValue("1");
  await ada.button("Hand it over").click();
  await expect(seats(ada)).toHaveText([/Ada/, /Cy/]);
  await ada.button(/^Chat/).click();
  await expect(messages(ada)).toHaveText(["Bo I must go"]);
});

test("two people called Sam are told apart", async ({ newPlayer }) => {
  const [first, second] = [await newPlayer("Sam"), await newPlayer("Sam")];
  await second.page.goto(await first.makeRoom("Texas hold"));
  await second.page.getByLabel("Your name").fill("Sam");
  await second.button("Take a seat").click();
  await expectAccessible(second);
  await second.button("No, take a new seat").click();
  await expect(first.button("Remove Sam (2)")).toBeVisible();
  await first.start();
  await expect(second.page.getByRole("group", { name: "Sam (2)", exact: true })).toBeVisible();
});

test("quick chat lines on a bad line are posted once and in order, and stay unread after a reload", async ({
  newPlayer,
}) => {
  const [ada, bo] = [await newPlayer("Ada"), await newPlayer("Bo")];
  await bo.join(await ada.makeRoom(GAME));
  let posts = 0;
  await ada.page.route("**/chat", async (route) => {
    if (route.request().method() !== "POST") return route.continue();
    const response = await route.fetch({ url: route.request().url().replace("parlor.test", "127.0.0.1") });
    await new Promise((resolve) => setTimeout(resolve, 1200));
    await (++posts === 1 ? route.abort() : route.fulfill({ response }));
  });
  await ada.button("Chat").click();
  for (const text of ["one", "two", "three"]) await say(ada, text);
  await expect(ada.page.getByPlaceholder("Message")).toHaveValue("");
  await expect(messages(ada)).toHaveText(["Ada one", "Ada two", "Ada three"]);
  await expect.poll(() => posts).toBe(4);

  await expect(bo.button("Chat, 3 unread")).toBeVisible();
  await bo.page.reload();
  await bo.button("Chat, 3 unread").click();
  await say(bo, `Z${"\u0301".repeat(300)}`);
  await expect(messages(ada).last()).toContainText("Bo Z");
  await expect(messages(ada).last()).toHaveCSS("overflow-y", "hidden");
});

test("someone who has lost their quadrant is told so, and finds a new team", async ({
  newPlayer,
  server,
}) => {
  const ada = await newPlayer("Ada");
  await enter(ada);
  const [link, room] = [ada.page.url(), ada.room];
  const mate = await server.guest("Bo");
  const { invite } = await mate.match("fourplay");
  for (const name of ["Cy", "Dee"]) await (await server.guest(name)).match("fourplay");
  await ada.page.goto("about:blank");
  await expect.poll(async () => (await mate.room(room)).lobby.members[0]?.presence).toBe("away");
  await server.kill();
  const fourMinutesAgo =
    "UPDATE records SET body = json_set(json_remove(body, '$.sum'), '$.at', json_extract(body, '$.at') - 240000)";
  const run = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
  execFileSync("python3", ["-c", run, join(server.data, "parlor.db"), fourMinutesAgo]);
  await server.start();
  await (await server.guest("Eve")).join(room, invite);

  await ada.page.goto(link);
  await ada.expectText("someone else has taken your place");
  await ada.button("Find a new team").click();
  await ada.expectLive();
  expect(ada.room).not.toBe(room);
});

test("a team far down the leaderboard is pinned, and can share its result", async ({ newPlayer, server }) => {
  const swap = { type: "swap", from: [0, 0], to: [0, 1] };
  const other = await server.guest("Early");
  for (let team = 0; team < 101; team++) {
    const { id } = await other.createRoom({ game: "fourplay" });
    await other.start(id);
    await other.act(id, { id: "1", action: swap });
  }
  const ada = await newPlayer("Ada");
  await enter(ada);
  await (await ada.api()).act(ada.room, { id: "1", action: swap });
  await ada.button("Leaderboard").click();
  await expect(ada.page.getByRole("listitem").filter({ hasText: "your team" })).toBeInViewport();
  await expect(ada.page.getByLabel("Your result")).toHaveValue(/#102/);
});
