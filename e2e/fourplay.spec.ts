import type { View } from "../web/src/games/fourplay/types";
import { DESKTOP, expect, expectAccessible, PHONE, test, type Player } from "./harness";
import {
  backdate,
  cell,
  drag,
  enter,
  expectSettled,
  letters,
  SlowConnection,
  swapped,
  type Place,
} from "./harness/fourplay";

/** Each swap builds on the last, so a lost, repeated or reordered one would show. */
function route(seat: number): [Place, Place][] {
  const at = (row: number, column: number): Place => [row + (seat >> 1) * 4, column + (seat % 2) * 4];
  return [
    [at(0, 0), at(0, 1)],
    [at(0, 1), at(1, 1)],
    [at(1, 1), at(1, 2)],
    [at(2, 2), at(1, 2)],
    [at(2, 3), at(2, 2)],
  ];
}

const viewOf = async (player: Player) => (await (await player.api()).room(player.room)).view as View;

test("four strangers swap at once over slow lines, one drops and returns, and all agree", async ({
  newPlayer,
}) => {
  test.slow();
  const team: Player[] = [];
  const flaky = new SlowConnection();
  for (const [seat, name] of ["Ada", "Bo", "Cy", "Di"].entries()) {
    const player = await newPlayer(name, seat % 2 === 0 ? PHONE : DESKTOP);
    await (seat === 2 ? flaky : new SlowConnection()).attach(player, 200);
    await enter(player);
    team.push(player);
  }
  const [ada, bo, cy] = team as [Player, Player, Player];
  expect(new Set(team.map(({ room }) => room)).size).toBe(1);
  const start = await letters(ada);

  async function dropDuring(swap: [Place, Place]) {
    flaky.dropsSentFrames = true;
    await drag(cy, ...swap);
    await flaky.cut();
    await cy.expectText("Reconnecting…");
    flaky.restore();
    await cy.expectLive();
  }
  await Promise.all(
    team.map(async (player, seat) => {
      for (const [step, swap] of route(seat).entries())
        await (player === cy && step === 2 ? dropDuring(swap) : drag(player, ...swap));
    }),
  );

  for (const player of team) await expectSettled(player, 20);
  const view = await viewOf(ada);
  expect(view.board.join("")).toBe(swapped(start, [0, 1, 2, 3].flatMap(route)));
  for (const player of team) {
    expect(await letters(player)).toBe(view.board.join(""));
    await expect(player.page.locator("[data-score]")).toHaveText(String(view.score));
  }

  await cell(ada, [0, 4]).tap();
  await ada.button("Ask for a letter").tap();
  await ada.page
    .getByRole("button", { name: /^[A-Z]$/ })
    .first()
    .tap();
  await bo.expectText(/Ada: [A-Z] at row 1, column 5\?/);
  await cell(bo, [7, 7]).click();
  await bo.button(/^Point at/).click();
  await ada.expectText(/Bo: look at this/);
  await expectAccessible(ada);

  await bo.button("Leaderboard").click();
  const entry = bo.page.getByRole("list", { name: "Teams" }).getByRole("listitem");
  for (const text of ["Ada", "Bo", "Cy", "Di", "your team"]) await expect(entry).toContainText(text);
  await expect(entry.locator("strong")).toHaveText(String(view.best));
  await expect(bo.page.getByLabel("Your result")).toHaveValue(new RegExp(`\n${view.best} points? in`));
  await bo.button("Copy your result").click();
  await bo.expectText("Copied.");
  await expectAccessible(bo);
});

test("practice takes drags, taps and keys, and short or blocked drags spring back", async ({ newPlayer }) => {
  const ada = await newPlayer("Ada", { colorScheme: "dark" });
  await enter(ada, "Practice");
  const start = await letters(ada);

  await drag(ada, [1, 1], [1, 2], 0.4);
  await drag(ada, [3, 3], [4, 3]);
  await drag(ada, [6, 6], [5, 6]);
  await cell(ada, [0, 0]).tap();
  await cell(ada, [1, 0]).tap();
  await cell(ada, [0, 5]).focus();
  for (const key of ["ArrowRight", "Space", "ArrowDown", "Space", "ArrowDown", "Shift+ArrowLeft"])
    await ada.page.keyboard.press(key);

  await expectSettled(ada, 4);
  // prettier-ignore
  const made: [Place, Place][] = [[[6, 6], [5, 6]], [[0, 0], [1, 0]], [[0, 6], [1, 6]], [[2, 6], [2, 5]]];
  expect(await letters(ada)).toBe(swapped(start, made));
  expect(await ada.page.evaluate(() => [scrollY, document.documentElement.scrollHeight])).toEqual([0, 640]);
  await expectAccessible(ada);
});

test("a swap shows before the server has it, and is taken back when the line drops", async ({
  newPlayer,
}) => {
  const ada = await newPlayer("Ada");
  const line = new SlowConnection();
  await line.attach(ada, 0);
  await enter(ada, "Practice");
  const start = await letters(ada);
  const place = () => ada.page.locator('[data-piece="0"]').evaluate(({ style }) => style.translate);
  const home = await place();

  line.dropsSentFrames = true;
  await drag(ada, [0, 0], [1, 0]);
  await expect.poll(place).toBe("0% 100%");
  expect((await viewOf(ada)).swaps).toBe(0);
  await line.cut();
  await expect.poll(place).toBe(home);
  expect(await letters(ada)).toBe(start);

  line.restore();
  await expectSettled(ada, 1);
  expect(await place()).toBe("0% 100%");
});

test("the day ends while the server is down, and then anyone can replay the team's best", async ({
  newPlayer,
  server,
}) => {
  const ada = await newPlayer("Ada");
  await enter(ada);
  const api = await ada.api();
  await api.addBot(ada.room, "strong");
  await drag(ada, [0, 0], [0, 1]);
  await expect.poll(async () => (await viewOf(ada)).swaps_to_best, { timeout: 60_000 }).toBeGreaterThan(1);
  const { day } = await viewOf(ada);

  await server.kill();
  backdate(server, day!);
  await server.start();
  await ada.expectText("The day is over");
  await expectAccessible(ada);
  const { start, best, swaps_to_best } = await viewOf(ada);

  const bo = await newPlayer("Bo");
  await bo.page.goto("/");
  await bo.button("Leaderboard").click();
  await bo.page.getByLabel("Day").selectOption(String(day! - 1));
  await bo.button(/^Replay: Ada/).click();
  await bo.expectText(`Swap ${swaps_to_best} of ${swaps_to_best} · score ${best}`);
  await expectAccessible(bo);
  for (let swap = 0; swap < swaps_to_best; swap++) await bo.button("Previous swap").click();
  // The home page behind the dialog refreshes its list of games, which must not restart the replay.
  for (let refresh = 0; refresh < 2; refresh++) await bo.page.waitForResponse("**/api/v1/games");
  await expect(bo.page.getByRole("img", { name: /^Board/ })).toHaveAccessibleName(
    `Board: ${start.join(" ")}`,
  );
});

test("two people who ask to play with anyone meet", async ({ newPlayer }) => {
  const pair = [await newPlayer("Ada"), await newPlayer("Bo")];
  for (const player of pair) {
    await player.page.goto("/");
    await player.page.getByRole("button", { name: "Rock-paper-scissors" }).click();
    await player.page.getByLabel("Your name").fill(player.name);
    await player.button(/^Play with anyone/).click();
    await player.expectLive();
  }
  expect(pair[0]?.room).toBe(pair[1]?.room);
});

test("a private team starts short-handed, and a friend joins by its link", async ({ newPlayer }) => {
  const [ada, bo] = [await newPlayer("Ada"), await newPlayer("Bo")];
  const link = await ada.makeRoom("Private team");
  await ada.start();
  await bo.join(link);
  await drag(bo, [0, 0], [0, 1]);
  await drag(bo, [0, 4], [0, 5]);
  await expectSettled(ada, 1);
  expect(await letters(ada)).toBe(swapped((await viewOf(ada)).start.join(""), route(1).slice(0, 1)));
});
