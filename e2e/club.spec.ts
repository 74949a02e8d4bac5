import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { ClubApi, type Api } from "@parlor/client";
import type { Locator } from "@playwright/test";
import type { View } from "../web/src/games/holdem/types";
import { DESKTOP, expect, expectAccessible, PHONE, test, type Player } from "./harness";

const STAKES = { small_blind: 25, big_blind: 50, stack: 5000, unit: { symbol: "€", decimals: 2 } };
/** No second hand is dealt, and no turn runs out. */
const ONE_HAND = { turn_seconds: 600, pause_seconds: 600 };

const clubId = ({ page }: Player) => new URL(page.url()).pathname.replace("/c/", "");
const open = ({ page }: Player, part: string) => page.getByRole("radio", { name: part }).check();
const items = ({ page }: Player, title: string) =>
  page.getByRole("region", { name: title, exact: true }).getByRole("listitem");

/** Makes a club as a newcomer, and gives its link. */
async function makeClub(player: Player): Promise<string> {
  await player.page.goto("/");
  await player.button("Start a club").click();
  await player.page.getByLabel("Name of the club").fill("Friday poker");
  await player.page.getByLabel("Your name").fill(player.name);
  await player.button("Make the club").click();
  await player.expectText("No game is on.");
  return player.page.url();
}

async function joinClub(player: Player, link: string, button = "Join the club"): Promise<void> {
  await player.page.goto(link);
  await player.page.getByLabel("Your name").fill(player.name);
  await player.button(button).click();
  await expect(player.button(button)).toBeHidden();
}

/**
 * Wherever the button is, the loser loses `amount` and anyone else 1.00. All call the winner's raise, only the
 * loser calls the bet on the flop, and nobody calls the next.
 */
async function playHand(room: string, seats: Api[], winner: Api, loser: Api, amount: number): Promise<void> {
  for (;;) {
    const { turn, board, seats: players } = (await winner.room(room)).view as View;
    if (turn === null) return;
    const [player, isFlop] = [seats[turn]!, board.length === 3];
    const owes = players.some((other) => other && other.bet > players[turn]!.bet);
    const calls = board.length === 0 || (isFlop && player === loser);
    const answer = { type: owes ? (calls ? "call" : "fold") : "check" };
    const action = player === winner ? { type: "raise", to: isFlop ? amount - 100 : 100 } : answer;
    await player.act(room, { id: randomUUID(), action });
  }
}

/** A night of one hand, played over the API. */
async function playNight(club: string, winner: Api, loser: Api, amount: number): Promise<void> {
  const { id, invite } = await winner.createRoom({
    game: "holdem",
    options: { ...STAKES, ...ONE_HAND },
    club,
  });
  await loser.join(id, invite);
  await winner.start(id);
  await playHand(id, [winner, loser], winner, loser, amount);
  await winner.end(id);
}

async function expectRows({ page }: Player, table: string, expected: string[]): Promise<void> {
  const rows = page.getByRole("table", { name: table }).locator("tbody tr");
  const read = async () => (await rows.allInnerTexts()).map((row) => row.replace(/\s+/g, " ").trim());
  await expect.poll(read).toEqual(expected);
}

test("two club nights at 0.25/0.50 add up to the cent, and are settled", async ({ newPlayer, server }) => {
  const players = [await newPlayer("Ada"), await newPlayer("Bo"), await newPlayer("Cy")];
  const [ada, bo, cy] = players as [Player, Player, Player];
  const link = await makeClub(ada);
  for (const player of [bo, cy]) await joinClub(player, link);
  const seats = await Promise.all(players.map((player) => player.api()));
  const options = { ...STAKES, ...ONE_HAND };
  await new ClubApi(seats[0]!).saveSettings(clubId(ada), { game: "holdem", name: "Usual", options });

  async function night(winner: number, loser: number, amount: number): Promise<void> {
    await ada.button("Start Usual").click();
    await ada.expectLive();
    for (const player of [bo, cy]) {
      await player.page.getByRole("link", { name: "Join" }).click();
      await player.button("Take a seat").click();
      await player.expectLive();
    }
    await ada.start();
    await playHand(ada.room, seats, seats[winner]!, seats[loser]!, amount);
    await seats[0]!.end(ada.room);
    for (const { page } of players) await page.getByRole("link", { name: "Club", exact: true }).click();
  }

  await night(0, 2, 1235);
  await expectRows(bo, "Standings", ["1 Ada 1 1 +€13.35", "2 Bo 1 0 −€1.00", "3 Cy 1 0 −€12.35"]);
  await server.kill();
  await server.start();
  await night(1, 0, 407);
  for (const player of players)
    await expectRows(player, "Standings", ["1 Ada 2 1 +€9.28", "2 Bo 2 1 +€4.07", "3 Cy 2 0 −€13.35"]);
  await expectRows(cy, "Statistics", [
    "Ada 2 100% 50% 0 0 €25.70",
    "Bo 2 100% 50% 0 0 €9.14",
    "Cy 2 100% 0% 0 0 €0.00",
  ]);

  const [file] = await Promise.all([
    cy.page.waitForEvent("download"),
    cy.button("Download standings (CSV)").click(),
  ]);
  expect(readFileSync(await file.path(), "utf8")).toMatch(/^\ufeff"Table".*\r\n"€",1,"Ada",2,1,9\.28,/);

  await open(cy, "Balances");
  const debts = ["Cy owes Ada €9.28", "Cy owes Bo €4.07"];
  await expect(items(cy, "To settle up")).toContainText(debts);
  await cy.doubleTap(cy.button("Mark as paid").first());
  await expect(items(cy, "Payments")).toContainText(["Cy paid Ada €9.28"]);
  await expect(items(cy, "To settle up")).toContainText(debts.slice(1));
  await expect(items(cy, "To settle up")).toHaveCount(1);
  await open(ada, "Balances");
  await ada.button("Undo").click();
  await expect(items(cy, "To settle up")).toContainText(debts);

  await ada.button("Manage").click();
  await ada.button("Start a new season").click();
  await ada.button("Start the season").click();
  await bo.expectText("No night counts here yet.");
  await bo.page.getByLabel("Season").selectOption("All time");
  await expectRows(bo, "Standings", ["1 Ada 2 1 +€9.28", "2 Bo 2 1 +€4.07", "3 Cy 2 0 −€13.35"]);
});

test("an admin merges entries, leaves a night out, and removes and admits people", async ({
  newPlayer,
  server,
}) => {
  const [ada, bo, di] = [await newPlayer("Ada"), await newPlayer("Bo"), await newPlayer("Di")];
  const link = await makeClub(ada);
  await joinClub(bo, link);
  await playNight(clubId(ada), await ada.api(), await bo.api(), 150);
  await playNight(clubId(ada), await ada.api(), await server.guest("Bo"), 250);
  await expectRows(ada, "Standings", ["1 Ada 2 2 +€4.00", "2 Bo 1 0 −€1.50", "3 Bo (2) 1 0 −€2.50"]);

  await open(ada, "Members");
  await ada.button("Edit Bo (2)").click();
  await ada.page.getByLabel("The same person as").selectOption("Bo");
  await ada.button("Merge").click();
  await expectRows(bo, "Standings", ["1 Ada 2 2 +€4.00", "2 Bo 2 0 −€4.00"]);

  await open(ada, "Nights");
  await ada.button("Leave out").first().click();
  await ada.button("Leave it out").click();
  await expectRows(bo, "Standings", ["1 Ada 1 1 +€1.50", "2 Bo 1 0 −€1.50"]);

  await open(bo, "Balances");
  await bo.button("Record another payment").click();
  await bo.page.getByRole("combobox", { name: "To" }).selectOption("Ada");
  await bo.page.getByLabel("Amount").fill("0,405");
  await bo.button("Record it").click();
  await bo.expectText("Enter an amount above zero");
  await bo.page.getByLabel("Amount").fill("0,40");
  await bo.button("Record it").click();
  await expect(items(bo, "To settle up")).toContainText(["Bo owes Ada €1.10"]);

  await open(ada, "Members");
  await ada.button("Edit Bo").click();
  await ada.confirm("Remove");
  await bo.expectText("You were removed");
  await joinClub(di, link, "Ask to join");
  await ada.button("Let in").click();
  await expectRows(di, "Standings", ["1 Ada 1 1 +€1.50", "2 Bo 1 0 −€1.50"]);
});

test("settings are remembered, and saved under a name for a user or a club", async ({ newPlayer }) => {
  const ada = await newPlayer("Ada");
  const rounds = (count: number) => ada.page.getByRole("radio", { name: String(count), exact: true });
  async function saveAs(button: string, name: string) {
    await ada.button(button).click();
    await ada.page.getByLabel("Name of the settings").fill(name);
    await ada.button("Save").click();
    await expect(ada.button(name)).toHaveAttribute("aria-pressed", "true");
  }
  await ada.makeRoom("Rock-paper-scissors", async () => {
    await rounds(15).check();
    await saveAs("Save these settings", "Long");
    await rounds(3).check();
  });

  await ada.page.getByRole("link", { name: "Parlor home" }).click();
  await ada.page.getByRole("button", { name: "Rock-paper-scissors" }).click();
  await expect(rounds(3)).toBeChecked();
  for (const [name, count] of Object.entries({ Standard: 5, Long: 15 })) {
    await ada.button(name).click();
    await expect(rounds(count)).toBeChecked();
  }
  await ada.button("Delete “Long”").click();
  await expect(ada.button("Long")).toBeHidden();

  await ada.page.goto(`/c/${(await new ClubApi(await ada.api()).create("Fridays")).id}`);
  await ada.button("Start a game").click();
  await ada.button("Rock-paper-scissors").click();
  await rounds(9).check();
  await saveAs("Save these settings for the club", "Nine");
  await ada.button("Close").click();
  await ada.button("Start Nine").click();
  await ada.expectText("Counts in the club");
  expect((await (await ada.api()).room(ada.room)).lobby.options).toMatchObject({ rounds: 9 });
});

const LOOKS = {
  "a light phone": { ...PHONE, colorScheme: "light" },
  "a phone held sideways": { ...PHONE, viewport: { width: 740, height: 360 }, colorScheme: "light" },
  "a dark desktop": { ...DESKTOP, colorScheme: "dark" },
} as const;

for (const [look, device] of Object.entries(LOOKS)) {
  test(`a club's screens pass axe-core and fit on ${look}`, async ({ newPlayer, server }) => {
    const [ada, di] = [await newPlayer("Ada", device), await newPlayer("Di", device)];
    async function inspect(player: Player, text: string) {
      await expect(player.page.getByText(text).last()).toBeVisible();
      await expectAccessible(player);
      expect(await player.page.evaluate(() => document.documentElement.scrollWidth)).toBe(
        device.viewport.width,
      );
    }
    async function inspectDialog(opener: Locator, text: string) {
      await opener.click();
      await inspect(ada, text);
      await ada.page.keyboard.press("Escape");
    }

    const link = await makeClub(ada);
    await inspect(ada, "The standings begin");
    const [club, admin] = [clubId(ada), await ada.api()];
    const names = ["Bo", "Wolfgang Amadeus Mozart the Younger", "Cy", "Evelyn"];
    const people = [admin, ...(await Promise.all(names.map((name) => server.guest(name))))];
    for (const member of people.slice(1, 4)) await new ClubApi(member).join(club, link.split("#")[1]);
    for (let night = 0; night < 7; night++)
      await playNight(
        club,
        people[night % 4]!,
        people[((night % 4) + 1 + (night % 3)) % 5]!,
        4000 - 435 * night,
      );
    const { id, invite } = await admin.createRoom({ game: "rps", options: { rounds: 1 }, club });
    await people[1]!.join(id, invite);
    await admin.start(id);
    await admin.end(id);
    await admin.createRoom({ game: "holdem", club });
    await new ClubApi(admin).saveSettings(club, {
      game: "holdem",
      name: "Friday 0.25/0.50",
      options: STAKES,
    });
    await new ClubApi(await server.guest("Flo")).join(club);

    await ada.page.reload();
    await inspect(ada, "Results, night by night.");
    await open(ada, "Balances");
    await ada.button("Mark as paid").first().click();
    await inspect(ada, "marked by Ada");
    await inspectDialog(ada.button("Record another payment"), "Record it");
    await open(ada, "Nights");
    await inspect(ada, "Download nights");
    await open(ada, "Members");
    await inspect(ada, "Asking to join");
    await inspectDialog(ada.button("Edit Bo"), "The same person as");
    await inspectDialog(ada.button("Invite"), "This link never changes");
    await inspectDialog(ada.button("Manage"), "Saved settings");
    await ada.button("Manage").click();
    await inspectDialog(ada.button("Start a new season"), "Balances carry on");
    await ada.button("Close").click();
    await ada.button("Start another game").click();
    await inspect(ada, "Which game?");
    await inspectDialog(ada.button(/^Texas hold/), "Start from");
    await ada.page.goto("/");
    await inspect(ada, "A game is on");
    await di.page.goto(link);
    await inspect(di, "Join the club");
  });
}
