import { execFileSync, spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { Api } from "@parlor/client";
import { DESKTOP, expect, expectAccessible, test, type Player } from "./harness";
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
  const headlines = await watchHeadlines(cy);
  await bo.button("Search here").click();

  await bo.expectText("You win!");
  await ada.expectText(`Bo found the creature on ${answer}.`);
  await cy.expectText("Bo wins");
  expect(await headlines.jsonValue()).toEqual(
    expect.arrayContaining([`Bo searched ${answer}.`, `Bo searched ${answer}. Ada: could be.`]),
  );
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
  await ada.expectText("That file belongs to another seat.");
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
  const { id, invite } = await host.createRoom({ game: "habitat", options });
  const guest = async (name: string) => {
    const { token } = await new Api({ url: server.directUrl }).createGuest(name);
    const api = new Api({ url: server.directUrl, token });
    await api.join(id, invite);
    return { api, token };
  };
  const [bo, cy] = [await guest("Bo"), await guest("Cy")];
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

/** Every headline that the player is shown from now on, however briefly. */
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
