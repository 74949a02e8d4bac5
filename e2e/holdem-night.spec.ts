import { readFile } from "node:fs/promises";
import { expect, expectAccessible, type Player, test } from "./harness";
import {
  allIn,
  controls,
  expectTold,
  fromMenu,
  move,
  pressUntil,
  sitDown,
  CHECK_OR_CALL,
  unfold,
  viewOf,
  whoseTurn,
} from "./harness/holdem";

const seatOf = ({ page }: Player, name: string) => page.getByRole("group", { name, exact: true });
const ahead = ({ page }: Player) => page.getByRole("group", { name: "Out of turn" });
const handIsOver = (player: Player) => () => viewOf(player).phase !== "in_hand";

async function download(player: Player, button: string): Promise<string> {
  const [file] = await Promise.all([player.page.waitForEvent("download"), player.button(button).click()]);
  return readFile(await file.path(), "utf8");
}

test("a cash game with house rules, from the first deal to settling up", async ({ newPlayer }) => {
  const [ada, bo, cy] = [
    await newPlayer("Ada"),
    await newPlayer("Bo"),
    await newPlayer("Cy", { colorScheme: "dark" }),
  ];
  const players = await sitDown([ada, bo, cy], async (form) => {
    await form.getByLabel("Largest stack").fill("2000");
    for (const rule of ["Host approves", "Straddles", "Choose to show", "Open the seeds"])
      await form.getByLabel(rule).check();
    await expectAccessible(ada);
  });
  const after = (player: Player) => players[(players.indexOf(player) + 1) % 3]!;

  await test.step("moves are chosen ahead of turn, clear of the real buttons", async () => {
    await fromMenu(ada, "Pause after this hand");
    await bo.expectText("Pausing after this hand");
    const button = await whoseTurn(players);
    const [small, big] = [after(button), after(after(button))];
    const toggles = (await ahead(small).boundingBox())!;
    expect(toggles.y + toggles.height).toBeLessThan((await button.button(/^Fold/).boundingBox())!.y - 30);
    await small.button("Call 5").click();
    await expect(small.button("Call 5")).toHaveAttribute("aria-pressed", "true");
    await big.button("Check").click();
    await expectAccessible(small);
    await move(players, /^Call 10/);
    await expect(controls(small)).toBeVisible();
    await big.button("Check/fold").click();
    await expect(big.button("Check/fold")).toHaveAttribute("aria-pressed", "true");
    await move(players, /^Bet 10/);
    await expectTold(players, `${big.name} folds`);

    await pressUntil(players, CHECK_OR_CALL, () => viewOf(ada).question === "show_or_muck");
    await expect(small.button("Muck")).toBeVisible();
    await expectAccessible(small);
    await small.button("Muck").click();
    await expectTold(players, `${button.name} wins 50`);
    await big.button("Show cards").click();
    await expect(seatOf(small, big.name).getByRole("img")).toHaveCount(2);
  });

  await test.step("the host looks after chips and blinds in everyone's sight", async () => {
    await fromMenu(bo, "Top up", undefined, { "Chips to add": "900" });
    await ada.button("Decline").click();
    await bo.expectText("The host declines Bo’s request for chips.");
    await fromMenu(bo, "Top up", undefined, { "Chips to add": "500" });
    await bo.expectText("Waiting for the host to approve 500");
    await expectAccessible(ada);
    await ada.button("Approve").click();
    await expectTold(players, "Bo buys in for 500");

    await fromMenu(ada, "Correct it", "Correct a stack", { "Whose stack": "2", "New stack": "0" });
    await expectTold(players, /The host corrects Cy’s stack from [\d,]+ to 0/);
    await cy.button("Rebuy for 1,000").click();
    await ada.button("Approve").click();
    await fromMenu(ada, "Set from the next hand", "Change the blinds", { "Big blind": "20" });
    await cy.expectText("Next hand: blinds 10/20");
    for (const player of players) await fromMenu(player, "Straddle");
    await ada.button("Resume").click();
    await expectTold(players, "posts a straddle, 40");
  });

  const phone = await newPlayer("Cy again");
  await test.step("a seat moves to a new phone", async () => {
    await phone.page.goto(ada.page.url());
    await phone.expectText("everyone will then see every hand");
    await phone.join(ada.page.url(), "Watch instead");
    await ada.button("People").click();
    await ada.button("Give a seat to Cy again").click();
    await ada.page.getByLabel("Whose seat").selectOption({ label: "Cy (here)" });
    await ada.button("Hand it over").click();
    players[2] = phone;
    await expect(ada.button("Hand it over")).toBeHidden();
    await expectTold([ada, bo, phone], "The host gives Cy’s seat to Cy again");
    await ada.confirm("End game");
    await ada.button("Close").click();
  });

  await test.step("the last hand is run twice, and the result waits for the cards", async () => {
    const shover = await move(players, allIn);
    await move(players, /^Fold/);
    await move(players, CHECK_OR_CALL);
    await expect(seatOf(bo, shover.name)).toContainText(/\d%/);
    await pressUntil(players, /^Run it twice/, handIsOver(ada));
    await expect(bo.page.getByRole("group", { name: "Second board" })).toBeVisible();
    expect(await bo.button("Play again").isVisible()).toBe(false);
    await expect(bo.button("Play again")).toBeVisible();
    await expect(bo.page.getByRole("group", { name: "Second board" }).getByRole("img")).toHaveCount(5);
  });

  await expect(bo.page.getByRole("list", { name: "Who pays whom" })).toContainText(/\w pays \w/);
  await expectAccessible(bo);
  expect(await download(bo, "Ledger (CSV)")).toMatch(/^\ufeffPlayer,.*"Bo",1500,/s);
  expect(await download(bo, "Hands (PHH)")).toMatch(/variant = .NT./);
  expect(await download(bo, "Hands (text)")).toContain("*** HOLE CARDS ***");
});

test("whoever sits out through a blind comes back by posting it or by waiting for it", async ({
  newPlayer,
}) => {
  const [ada, bo, cy] = [await newPlayer("Ada"), await newPlayer("Bo"), await newPlayer("Cy")];
  const players = await sitDown([ada, bo, cy], async (form) => {
    await form.getByLabel("Seconds between hands").fill("1");
    await form.getByLabel("Ante", { exact: true }).fill("3");
    await form.getByLabel("One ante for the table").check();
  });
  await expectTold(players, "posts an ante, 3");
  await fromMenu(cy, "Sit out");
  await pressUntil(players, /^Fold/, () => viewOf(ada).seats[2]!.owes > 0);
  await expect(cy.button("Post 10 and play")).toBeVisible();
  await cy.button("Wait for the big blind").click();
  await expectTold(players, "Cy waits for the big blind");
  await cy.button("Post 10 and play").click();
  await pressUntil(players, /^Fold/, () => viewOf(ada).seats[2]!.owes === 0);
  await expectTold(players, /Cy is back.*Cy posts (a missed|the big) blind, 10/s);

  await ada.button("Table menu").click();
  await expectAccessible(ada);
  await ada.button("Ledger and downloads").click();
  await expect(ada.page.getByRole("dialog", { name: "Ledger" }).getByRole("row")).toHaveCount(4);
});

test("an Omaha hand, with pot-limit bets, the time bank and remembered preferences", async ({
  newPlayer,
}) => {
  const [ada, bo] = [await newPlayer("Ada"), await newPlayer("Bo")];
  await bo.page.addInitScript(() => {
    OscillatorNode.prototype.stop = () => void (document.body.dataset.chimed = "yes");
  });
  const players = await sitDown([ada, bo], async (form) => {
    await form.getByLabel("Pot-limit Omaha").check();
    await form.getByLabel("Seconds a turn").fill("2");
    await form.getByLabel("Time bank").fill("90");
  });
  await expect(bo.page.getByRole("heading", { level: 1 })).toHaveText("Pot-limit Omaha");
  await expect(seatOf(ada, "Ada").getByRole("img")).toHaveCount(4);
  await ada.expectText(/, (rainbow|single-suited|double-suited)$/);
  await expect(ada.page.getByRole("timer")).toContainText(/^\s*\+8\d/);

  await bo.button("Table menu").click();
  await bo.page.getByLabel("Four-colour deck").check();
  await bo.button("Close").click();
  await move(players, async (player) => {
    await expect(player.button("All in")).toBeHidden();
    await player.button("Pot").click();
    await player.button("Raise to 30").click();
  });
  await pressUntil(players, CHECK_OR_CALL, handIsOver(ada));
  await expectTold(players, /wins \d+ with/);
  await expect(bo.page.locator("body")).toHaveAttribute("data-chimed");

  await bo.button("Table menu").click();
  await bo.page.getByLabel("Sound on your turn").uncheck();
  await bo.page.reload();
  await bo.button("Table menu").click();
  await expect(bo.page.getByLabel("Sound on your turn")).not.toBeChecked();
  await expect(bo.page.getByLabel("Four-colour deck")).toBeChecked();
  for (const [suit, ink] of [
    ["clubs", "#14753a"],
    ["diamonds", "#1659c7"],
  ])
    await expect(bo.page.locator(`svg[aria-label$="${suit}"]:not([fill="${ink}"])`)).toHaveCount(0);
});

test("a tournament with its own schedule is played to final places", async ({ newPlayer }) => {
  const [ada, bo, cy] = [await newPlayer("Ada"), await newPlayer("Bo"), await newPlayer("Cy")];
  const players = await sitDown([ada, bo, cy], async (form) => {
    await form.getByRole("radio", { name: "Tournament" }).check();
    await form.getByLabel("Run it twice").uncheck();
    await form.getByLabel("Seconds between hands").fill("0");
    await form.getByLabel("Starting chips").fill("100");
    await form.getByLabel("Minutes a level").fill("5");
    await unfold(form, "Blind schedule");
    await expect(form.getByRole("list", { name: "Levels" })).toContainText("2/4");
    await ada.button("Edit the levels").click();
    await form.getByLabel("Level 1 big blind").fill("100");
    await form.getByLabel("Level 1 small blind").fill("50");
    await expectAccessible(ada);
  });
  await bo.expectText(/Level 1 · 50\/100 · [45]:\d\d · 3 left/);
  await pressUntil(
    players,
    /^(Check|Call|All in \d|Raise to)/,
    () => ada.updates.at(-1)?.status === "finished",
  );
  await expect(cy.page.getByRole("region", { name: "Final standings" })).toContainText(
    /300\s*1st.*2nd.*(2nd|3rd)/s,
  );
  await expect(cy.page.getByText("Away")).toHaveCount(0);
  await expectAccessible(cy);
});

test("a tournament's blinds rise on its clock, and a player shows when asked", async ({ newPlayer }) => {
  test.slow();
  const [ada, bo] = [await newPlayer("Ada"), await newPlayer("Bo")];
  const players = await sitDown([ada, bo], async (form) => {
    await form.getByRole("radio", { name: "Tournament" }).check();
    await form.getByLabel("Minutes a level").fill("1");
    await unfold(form, "Blind schedule");
    await ada.button("Edit the levels").click();
    await form.getByLabel("Level 2 small blind").fill("100");
    await form.getByLabel("Level 2 big blind").fill("200");
    await form.getByLabel("Seconds a turn").fill("600");
    await form.getByLabel(/show or muck/i).check();
  });
  await expect.poll(() => viewOf(ada).level?.number, { timeout: 90_000 }).toBe(2);
  await bo.expectText(/blinds 100\/200/i);

  await pressUntil(players, CHECK_OR_CALL, () => viewOf(ada).question === "show_or_muck");
  const [asked, other] = viewOf(ada).turn === 0 ? [ada, bo] : [bo, ada];
  await asked.button(/^Show/).click();
  await expect(seatOf(other, asked.name).getByRole("img")).toHaveCount(2);
  await pressUntil(players, /^Show/, () => viewOf(ada).hand === 2);
  await bo.expectText(/Level 2 · 100\/200/);
});
