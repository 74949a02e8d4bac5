import { readFile } from "node:fs/promises";
import { expect, test, type Player } from "./harness";
import { controls, move, pressUntil, CHECK_OR_CALL, unfold, viewOf } from "./harness/holdem";

const people = ({ page }: Player) => page.getByRole("list", { name: "Players" }).getByRole("listitem");
const seatOf = (player: Player) => player.updates.at(-1)?.seat;

async function playHand(players: Player[]): Promise<void> {
  const [watcher] = players as [Player];
  await move(players, CHECK_OR_CALL);
  const { hand } = viewOf(watcher);
  await pressUntil(
    players,
    CHECK_OR_CALL,
    () => viewOf(watcher).hand > hand || viewOf(watcher).phase !== "in_hand",
  );
}

test("a poker night survives a lost host, a removal, a new phone and a crash", async ({
  newPlayer,
  server,
}) => {
  test.setTimeout(360_000);
  const ada = await newPlayer("Ada");
  const [bo, cy, dee, pest] = [
    await newPlayer("Bo"),
    await newPlayer("Cy"),
    await newPlayer("Dee"),
    await newPlayer("Pest"),
  ];
  const firstLink = await ada.makeRoom("Texas hold", async (form) => {
    await unfold(form, "More options");
    await form.getByLabel("Seconds a turn").fill("300");
    await form.getByLabel("Seconds between hands").fill("1");
  });
  for (const guest of [bo, cy, dee, pest]) await guest.join(firstLink);
  await ada.start();
  await playHand([ada, bo, cy, dee, pest]);

  await test.step("the host's page closes, and after a minute someone present has the role", async () => {
    await ada.page.goto("about:blank");
    await expect(bo.page.getByText("You are the host while Ada is away.")).toBeVisible({ timeout: 90_000 });
  });

  await test.step("a guest is removed, and cannot return under another name", async () => {
    await bo.button("People").click();
    await bo.confirm("Remove Pest", "Remove");
    await bo.button("Close").click();
    await pest.expectText("You were removed");
    await pest.button("Account: Pest").click();
    await pest.confirm("Log out");
    await pest.expectText("This link no longer works");
    await pest.page.goto(firstLink);
    await pest.page.reload();
    await pest.expectText("This link no longer works");
  });

  const phone = await newPlayer("Cy");
  await test.step("a phone is replaced, and its owner gets the same seat", async () => {
    const seat = seatOf(cy);
    await cy.page.context().close();
    await phone.page.goto(bo.page.url());
    await phone.page.getByLabel("Your name").fill("Cy");
    await phone.button("Take a seat").click();
    await phone.button("I am Cy: ask for my seat").click();
    await phone.expectText("Waiting for Bo to give you your seat back.");
    await bo.button("Seat request").click();
    await bo.button("Give the seat back").click();
    await expect.poll(() => seatOf(phone)).toBe(seat);
  });

  const players = [ada, bo, phone, dee];
  await test.step("the host comes back by the old link, and has the role again", async () => {
    await ada.page.goto(firstLink);
    await ada.expectLive();
    await bo.expectText("Ada is the host now.");
    await playHand(players);
  });

  await test.step("the server is killed in the middle of a hand", async () => {
    await move(players, CHECK_OR_CALL);
    const before = players.map(viewOf);
    await server.kill();
    await dee.expectText("Reconnecting…");
    await server.start();
    for (const player of players) await player.expectLive();
    expect(players.map(viewOf)).toEqual(before);
  });

  await test.step("the game ends, and the ledger adds up", async () => {
    await ada.button("People").click();
    await ada.confirm("End game");
    await ada.button("Close").click();
    await pressUntil(players, CHECK_OR_CALL, () => ada.updates.at(-1)?.status === "finished");
    await expect(controls(ada)).toBeHidden();
    const [file] = await Promise.all([dee.page.waitForEvent("download"), dee.button("Ledger (CSV)").click()]);
    const csv = await readFile(await file.path(), "utf8");
    const rows = csv
      .trim()
      .split("\r\n")
      .slice(1)
      .map((line) => line.split(","));
    const total = (column: number) => rows.reduce((sum, row) => sum + Number(row[column]), 0);
    expect(rows.map(([name]) => name).sort()).toEqual(['"Ada"', '"Bo"', '"Cy"', '"Dee"', '"Pest"']);
    // The columns are the name, bought, cashed out, stack and net.
    expect([total(1), total(2) + total(3), total(4)]).toEqual([5000, 5000, 0]);
    expect(rows.some((row) => Number(row[4]) !== 0)).toBe(true);
  });

  await test.step("the rematch starts with the same seats and the same host", async () => {
    const [seats, finished] = [players.map(seatOf), ada.room];
    for (const player of [dee, phone, bo, ada]) {
      await player.button("Play again").click();
      await expect(people(player)).toHaveText([/Ada.*host/s, /Bo/, /Cy/, /Dee/]);
    }
    await ada.expectText("4 at the table.");
    await ada.start();
    await move(players, CHECK_OR_CALL);
    expect(players.map(seatOf)).toEqual(seats);
    expect(new Set(players.map(({ room }) => room))).toEqual(new Set([ada.room]));
    expect(ada.room).not.toBe(finished);
  });
});
