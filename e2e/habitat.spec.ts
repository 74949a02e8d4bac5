import { execFileSync, spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { Api, type Invitation } from "@parlor/client";
import { DESKTOP, expect, expectAccessible, test, type Player, type Server } from "./harness";
import { BINARY } from "./harness/server";

test.describe.configure({ timeout: 300_000 });

test("three players hunt to a win, and the notebook survives a reload", async ({ newPlayer }) => {
  const puzzle = test.info().outputPath("puzzle.toml");
  writeFileSync(puzzle, habitat("generate", "--players", "3", "--seed", "1"));
  const answer = habitat("solve", puzzle);
  const [ada, bo, cy] = [
    await newPlayer("Ada"),
    await newPlayer("Bo", { ...DESKTOP, colorScheme: "dark" }),
    await newPlayer("Cy"),
  ];
  await gather(ada, [bo, cy], "Puzzle file", puzzle, "has seen every clue");
  await placeOpeningCubes([ada, bo, cy]);
  await ada.page.getByLabel("Shade").check();
  await expect(ada.page.locator(".shade")).toHaveCount(1);

  await ada.button("Notebook").click();
  const line = ada.page.getByRole("checkbox", { name: "On forest or desert" });
  await line.uncheck();
  await ada.page.reload();
  await ada.button("Notebook").click();
  await expect(line).not.toBeChecked();
  await ada.expectText("22 left");
  await ada.page.getByLabel("Cross out what their tokens rule out").check();
  await ada.expectText(/^cube [A-L]\d$/);
  await expectAccessible(ada);
  await ada.button("Show on the map: On forest or water").click();
  await ada.expectText("Trying: On forest or water");
  await ada.button("Clear").click();

  await ada.page.getByRole("option", { name: /cube/ }).first().click();
  await ada.expectText("A cube has closed this space.");
  await space(ada, answer).click();
  await expectAccessible(ada);
  expect(await ada.page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);
  await ada.button("Ask Cy").click();
  await bo.expectText(`Ada asked Cy about ${answer}. Cy: could be.`);

  await bo.expectText("Your turn");
  await space(bo, "A1").click();
  await bo.page.mouse.wheel(0, -300);
  await expect(bo.button("Whole map")).toBeVisible();
  for (let column = 0; column < answer.charCodeAt(0) - "A".charCodeAt(0); column++)
    await bo.page.keyboard.press("ArrowRight");
  for (let row = 1; row < Number(answer[1]); row++) await bo.page.keyboard.press("ArrowDown");
  await expect(space(bo, answer)).toBeInViewport();
  await bo.page.keyboard.press("Enter");
  await expect(bo.button("Ask Ada")).toBeFocused();
  await bo.button("Whole map").click();
  // Neither a clue that is being tried nor an open notebook may hide the true clues.
  await ada.button("Notebook").click();
  await ada.button("Show on the map: On forest or water").click();
  await ada.button("Notebook").click();
  const headlines = await watchHeadlines(cy);
  await bo.button("Search here").click();

  await bo.expectText("You win!");
  await ada.expectText(`Bo found the creature on ${answer}.`);
  await cy.expectText("Bo wins");
  expect(await headlines.jsonValue()).toEqual(
    expect.arrayContaining([`Bo searched ${answer}.`, `Bo searched ${answer}. Ada: could be.`]),
  );
  await expect(ada.page.getByRole("dialog")).toBeHidden();
  await expect(ada.page.locator(".shade")).toHaveCount(3);
  await ada.page.getByRole("checkbox", { name: /^Cy:/ }).uncheck();
  await expect(ada.page.locator(".shade")).toHaveCount(2);
  await expectAccessible(bo);
});

test("browsers keep a sealed game's clues to themselves until the end", async ({ newPlayer }) => {
  const file = (name: string) => test.info().outputPath(`${name}.toml`);
  const read = (name: string) => readFileSync(file(name), "utf8");
  habitat("deal", "--players", "2", "--out", test.info().outputPath());
  const values = (key: string) =>
    [...(read("seat-0") + read("seat-1")).matchAll(new RegExp(`${key} = "(.+?)"`, "g"))].map(
      ([, value = ""]) => value,
    );
  const secrets = [...values("clue"), ...values("salt")];
  expect(secrets).toHaveLength(8);
  const land = read("map").replace(/players = .*|commitments = [^\]]*]/g, "");
  writeFileSync(file("whole"), `${land}\nclues = ${JSON.stringify(values("clue"))}\n`);
  const answer = habitat("solve", file("whole"));

  const [ada, bo] = [await newPlayer("Ada"), await newPlayer("Bo")];
  const early: string[] = [];
  const late: string[] = [];
  for (const player of [ada, bo]) {
    const record = (text: string) =>
      (player.frames.some((frame) => frame.includes('"ended"')) ? late : early).push(text);
    player.page.on("request", (request) =>
      record(decodeURIComponent(request.url()) + (request.postData() ?? "")),
    );
    player.page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => record(String(payload))));
  }
  await gather(ada, [bo], "Sealed map file", file("map"), "for people, not bots");
  await ada.page.getByLabel("Load your clue file").setInputFiles(file("seat-1"));
  await ada.expectText("That is seat-1.toml, and the game began with Bo in that seat.");
  await ada.button("Use a process").click();
  await expect(ada.page.getByLabel("Command")).toHaveValue(
    /^PARLOR_TOKEN=\S+ parlor habitat keeper .* seat-0.toml$/,
  );
  await ada.button("Copy").click();
  await ada.expectText("Copied");
  await expectAccessible(ada);
  await ada.button("Close").click();
  await ada.page.getByLabel("Load your clue file").setInputFiles(file("seat-0"));
  await bo.page.getByLabel("Load your clue file").setInputFiles(file("seat-1"));
  await bo.expectText("Clue 2:");
  await bo.page.reload();
  await placeOpeningCubes([ada, bo]);

  await space(ada, answer).click();
  await ada.button("Ask Bo (clue 2)").click();
  await bo.expectText("Bo (clue 2): could be.");
  await space(bo, answer).click();
  await bo.button("Search here (clue 1)").click();
  await bo.expectText("You win!");
  await ada.expectText("The audit found every answer and token true.");
  await ada.expectText("The next game is not sealed");

  expect(early.join()).toContain('"fits":true');
  expect(secrets.filter((secret) => early.join().includes(secret))).toEqual([]);
  expect(secrets.filter((secret) => late.join().includes(secret))).toEqual(secrets);
});

test("a lie and a silent keeper are named on the screen", async ({ newPlayer, server }) => {
  const file = (name: string) => test.info().outputPath(`${name}.toml`);
  habitat("deal", "--players", "3", "--out", test.info().outputPath());
  const ada = await newPlayer("Ada");
  await ada.makeRoom("Habitat");
  const options = { sealed: readFileSync(file("map"), "utf8"), grace_seconds: 10 };
  const host = await ada.api();
  const room = await host.createRoom({ game: "habitat", options });
  const { id } = room;
  const [bo, cy] = [await guest(server, "Bo", room), await guest(server, "Cy", room)];
  const flags = ["--url", server.directUrl, "--room", id, "--clue", file("seat-1")];
  const keeper = spawn(BINARY, ["habitat", "keeper", ...flags], {
    env: { PARLOR_TOKEN: bo.token },
    timeout: 120_000,
  });
  await ada.page.goto(`/r/${id}`);
  await ada.start();
  await ada.button("Close").click();
  await ada.page.getByLabel("Load your clue file").setInputFiles(file("seat-0"));

  // Bo's cubes go where Bo's own clue says that the creature could be.
  const land = options.sealed.replace(/players = .*|commitments = [^\]]*]/g, "");
  const clue = /clue = (".+?")/.exec(readFileSync(file("seat-1"), "utf8"))?.[1];
  writeFileSync(file("bo"), `${land}\nclues = [${clue}]\n`);
  const allowed = habitat("solve", file("bo")).split(" ");
  for (const [turn, api] of [host, bo.api, cy.api, host, bo.api, cy.api].entries())
    await api.act(id, { id: `${turn}`, action: { type: "cube", space: allowed[turn] } });
  await host.act(id, { id: "ask", action: { type: "question", seat: 2, space: allowed[6] } });

  await expect(ada.page.getByText("Cy did not open their clue")).toBeVisible({ timeout: 60_000 });
  await ada.expectText(`Bo placed a false token on ${allowed[1]}`);
  await ada.expectText(/Cy’s keeper/);
  await expectAccessible(ada);
  await expect.poll(() => keeper.exitCode).toBe(0);
});

test("one person plays an advanced game with bots, and pinches the map", async ({ newPlayer }) => {
  const ada = await newPlayer("Ada", { viewport: { width: 390, height: 844 }, colorScheme: "dark" });
  await ada.makeRoom("Habitat", (form) => form.getByLabel("Advanced").check());
  const api = await ada.api();
  for (let bots = 0; bots < 4; bots++) await api.addBot(ada.room, "random");
  await ada.start();
  await ada.button("Close").click();
  for (const placed of [0, 5]) {
    await expect(ada.page.locator("[data-space] .token")).toHaveCount(placed, { timeout: 60_000 });
    await ada.page.locator("[data-space]:has(.hint)").first().tap();
    await ada.button("Place cube").tap();
  }
  await expect(ada.page.getByText("Your turn")).toBeVisible({ timeout: 60_000 });

  const width = async () => (await space(ada, "F5").boundingBox())?.width ?? 0;
  const before = await width();
  const screen = await ada.page.context().newCDPSession(ada.page);
  for (const [type, reach] of [
    ["touchStart", 30],
    ["touchMove", 60],
    ["touchMove", 90],
  ] as const) {
    const touchPoints = [-reach, reach].map((offset, id) => ({ id, x: 195 + offset, y: 350 }));
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(width).toBeGreaterThan(before * 2);
  // Fingers that lift while moving can start a fling, and a browser may drop a tap that lands during one.
  await ada.page.waitForTimeout(1500);
  await space(ada, "F5").tap();
  await expect(space(ada, "F5")).toHaveAttribute("aria-selected", "true");
  await expectAccessible(ada);
  await ada.button("Notebook").click();
  await ada.expectText("48 left");
  await ada.button("Close").click();
  await ada.button("Legend").click();
  await expectAccessible(ada);
});

test("a clue file decides the seat, and carries over into the game", async ({ newPlayer, server }) => {
  const file = deal(3);
  const [ada, bo] = [await newPlayer("Ada"), await newPlayer("Bo")];
  const link = await ada.makeRoom("Habitat", async (form) => {
    await form.getByText("More", { exact: true }).click();
    await form.getByLabel("Sealed map file").setInputFiles(file("map"));
    await ada.expectText("This puzzle is for exactly 3 players.");
  });
  await ada.expectText("Your seat goes with seat-0.toml");
  await expect(ada.button(/bot/i)).toHaveCount(0);
  await bo.join(link);
  await guest(server, "Cy", { id: ada.room, invite: new URL(link).hash.slice(1) });
  const load = ({ page }: Player, path: string) => page.getByLabel("Load your clue file").setInputFiles(path);

  await load(ada, deal(3, "other")("seat-0"));
  await ada.expectText("That file is from another deal");
  await load(ada, file("seat-1"));
  await ada.expectText("seat-1.toml is loaded.");
  await bo.expectText("Your seat goes with seat-0.toml");
  await load(bo, file("seat-1"));
  await bo.expectText("Someone else has loaded seat-1.toml.");
  await expectAccessible(bo);
  await load(bo, file("seat-2"));
  await bo.expectText("seat-2.toml is loaded.");

  await ada.start();
  for (const [player, seat] of [
    [ada, 1],
    [bo, 2],
  ] as const) {
    await player.button("Close").click();
    await player.expectText("Your clue:");
    expect((await (await player.api()).room(player.room)).seat).toBe(seat);
  }
});

test("when a phone locks in a sealed room, all see a countdown, and the host can wait longer", async ({
  newPlayer,
}) => {
  const file = deal(3);
  const players = [await newPlayer("Ada"), await newPlayer("Bo"), await newPlayer("Cy")] as const;
  const [ada, bo, cy] = players;
  await gather(ada, [bo, cy], "Sealed map file", file("map"), "for people, not bots");
  for (const [seat, { page }] of players.entries())
    await page.getByLabel("Load your clue file").setInputFiles(file(`seat-${seat}`));
  await placeOpeningCubes([...players]);

  const link = cy.page.url();
  await cy.page.goto("about:blank");
  const mark = ({ page }: Player) =>
    page.getByRole("list", { name: "Players" }).getByRole("listitem").filter({ hasText: "Cy" });
  for (const player of [ada, bo]) await expect(mark(player)).toContainText(/away [12]:\d\d/);
  await ada.page.locator("[data-space]:not(:has(.token))").first().click();
  await ada.button("Ask Cy").click();
  const countdown = ({ page }: Player) => page.getByRole("timer");
  for (const player of [ada, bo]) await expect(countdown(player)).toHaveText(/ends unsolved in 1[345]:/);
  await expect(bo.button("Wait longer")).toHaveCount(0);
  await expectAccessible(ada);
  await ada.button("Wait longer").click();
  await expect(countdown(bo)).toHaveText(/ends unsolved in (28|29|30):/);

  await cy.page.goto(link);
  await expect(countdown(bo)).toBeHidden();
  await expect(mark(bo)).not.toContainText("away");
  await bo.expectText(/Cy: (no|could be)\./);
});

test("the form says how many players a puzzle is for, and what is wrong with a file", async ({
  newPlayer,
  server,
}) => {
  const puzzle = habitat("generate", "--players", "4", "--seed", "1");
  const ada = await newPlayer("Ada");
  const link = await ada.makeRoom("Habitat", async (form) => {
    const load = (text: string) =>
      form
        .getByLabel("Puzzle file")
        .setInputFiles({ name: "mine.toml", mimeType: "text/plain", buffer: Buffer.from(text) });
    await form.getByText("More", { exact: true }).click();
    await load(puzzle.replace(/clues = [^]*/, ""));
    await ada.expectText("mine.toml needs 3 to 5 clues");
    await load(puzzle.replace("bear = [", "bear = [7, "));
    await ada.button("Make the room").click();
    await ada.expectText("In the puzzle file, line 12: `bear` needs text in quotes.");
    await ada.button("Remove").click();
    await load(puzzle);
    await ada.expectText("This puzzle is for 2 or 4 players");
    await expect(form.getByLabel("4 players")).toBeChecked();
  });
  for (const name of ["Bo", "Cy"])
    await guest(server, name, { id: ada.room, invite: new URL(link).hash.slice(1) });
  await ada.expectText("Waiting for 1 more player");
  await expect(ada.button("Start the game")).toBeDisabled();
});

for (const others of [
  ["Maximiliana Featherstonehay", "Bo"],
  ["Maximiliana Featherstonehay", "Maximiliana Featherston (2)", "Bartholomew", "Bo"],
])
  test(`${others.length + 1} names can be read on a short phone, and the map keeps still`, async ({
    newPlayer,
    server,
  }) => {
    const ada = await newPlayer("Ada", { viewport: { width: 375, height: 560 } });
    const link = await ada.makeRoom("Habitat");
    const room = { id: ada.room, invite: new URL(link).hash.slice(1) };
    const table = [await ada.api()];
    for (const name of others) table.push((await guest(server, name, room)).api);
    await ada.start();
    await ada.button("Close").click();
    const map = () => ada.page.getByRole("listbox").boundingBox();
    const before = await map();
    for (const api of [...table, ...table])
      await api.act(room.id, { id: crypto.randomUUID(), action: (await api.room(room.id)).legal[0] });
    await expect(ada.page.getByText("Your turn")).toBeVisible({ timeout: 60_000 });

    for (const name of ["A1", "F5", "H3", "L9"]) {
      await space(ada, name).tap();
      await expect(space(ada, name)).toHaveAttribute("aria-selected", "true");
      expect(await map()).toEqual(before);
    }
    await ada.page.locator("[data-space]:not(:has(.token))").last().tap();
    for (const name of others) await expect(ada.button(`Ask ${name}`)).toBeInViewport({ ratio: 1 });
    const shortened = await ada.page
      .locator(".stage .truncate")
      .evaluateAll((names) =>
        names
          .filter((name) => name.scrollWidth > name.clientWidth)
          .map((name) => [name.textContent, name.clientWidth] as const),
      );
    expect(shortened.filter(([text, width]) => text.length < 10 || width < 45)).toEqual([]);
    if (others.length > 2)
      await expect(
        ada.page.getByRole("list", { name: "Players" }).getByText("(2)", { exact: true }),
      ).toBeInViewport({ ratio: 1 });
  });

/** Writes a sealed deal, and gives the path of each of its files by name. */
function deal(players: number, folder = "deal"): (name: string) => string {
  habitat("deal", "--players", String(players), "--out", test.info().outputPath(folder));
  return (name) => test.info().outputPath(folder, `${name}.toml`);
}

/** Seats a player who has no browser. */
async function guest({ directUrl: url }: Server, name: string, { id, invite }: Invitation) {
  const { token } = await new Api({ url }).createGuest(name);
  const api = new Api({ url, token });
  await api.join(id, invite);
  return { api, token };
}

/** Records every headline that the player is shown from now on, however briefly. */
function watchHeadlines({ page }: Player) {
  return page.evaluateHandle(() => {
    const seen: string[] = [];
    const note = () => seen.push(document.querySelector(".headline")?.textContent ?? "");
    new MutationObserver(note).observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
    });
    return seen;
  });
}

function habitat(...words: string[]): string {
  return execFileSync(BINARY, ["habitat", ...words], { encoding: "utf8" }).trim();
}

function space({ page }: Player, name: string) {
  return page.locator(`[data-space=${name}]`);
}

/** Makes a room from a file, starts the game, and gets everyone past the guide. */
async function gather(host: Player, guests: Player[], field: string, file: string, warning: string) {
  const link = await host.makeRoom("Habitat", async (form) => {
    await form.getByText("More", { exact: true }).click();
    await form.getByLabel(field).setInputFiles(file);
    await host.expectText(`${field} loaded.`);
  });
  for (const guest of guests) {
    await guest.join(link);
    await guest.expectText(warning);
  }
  await host.start();
  await host.expectText("Cryptid");
  for (const button of ["Next", "Next", "Next", "Play"]) await host.button(button).click();
  for (const guest of guests) await guest.button("Close").click();
}

async function placeOpeningCubes(players: Player[]) {
  const placed = ({ page }: Player) => page.locator("[data-space] .token");
  for (let count = 0; count < players.length * 2; count++) {
    const player = players[count % players.length] as Player;
    await expect(placed(player)).toHaveCount(count);
    await player.page
      .locator("[data-space]:has(.hint)")
      .nth(count * 2)
      .click();
    await player
      .button(/^Place cube/)
      .first()
      .click();
  }
  await players[0]?.expectText("Your turn");
}
