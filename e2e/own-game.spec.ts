import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DESKTOP, expect, expectAccessible, test } from "./harness";
import { run } from "./harness/run";
import { BINARY } from "./harness/server";
import {
  BUILD_TIMEOUT_MS,
  buildAndTestTutorial,
  hand,
  playAndReplayTutorial,
  playCard,
} from "./harness/tutorial";

let folder: string;
let binary: string;

test.beforeAll(async () => {
  test.setTimeout(BUILD_TIMEOUT_MS);
  folder = mkdtempSync(join(tmpdir(), "parlor-new-"));
  await run(folder, BINARY, "new", "high-card");
  binary = await buildAndTestTutorial(join(folder, "high-card"));
});
test.afterAll(() => rmSync(folder, { recursive: true, force: true }));

test.beforeEach(async ({ server }) => {
  await server.kill();
  server.binary = binary;
  await server.start("--dev", "--tables", folder);
});

test("a project made by `parlor new` is played to the end, and replayed, at its own table", async ({
  newPlayer,
}) => {
  await playAndReplayTutorial(newPlayer, /High card/);
});

test("/dev shows every seat, the state and the events, also after a reload", async ({ newPlayer }) => {
  const author = await newPlayer("Author", DESKTOP);
  const { page } = author;
  const region = (name: string) => page.getByRole("region", { name, exact: true });
  await page.goto("/dev");
  await expect(page.getByLabel("Seats to fill")).toHaveValue("2");
  await expectAccessible(author);
  await author.button("Start the game").click();
  const seats = [region("Amon"), region("Belinda")];
  for (let played = 0; played < 3; played++) await playCard(seats);

  await page.reload();
  await playCard(seats);
  const events = region("Events").getByRole("listitem");
  await expect(events.filter({ hasText: '"played"' })).toHaveText(Array(4).fill(/Everyone/) as RegExp[]);
  await expect(events.filter({ hasText: '"dealt"' })).toHaveText([/Only Belinda/, /Only Amon/]);
  const { hands } = JSON.parse(await region("State").locator("pre").innerText()) as { hands: number[][] };
  for (const [index, seat] of seats.entries()) {
    await expect(hand(seat)).toHaveText(hands[index]!.toSorted((a, b) => a - b).map(String));
  }
  await expectAccessible(author);
});

test("a table that fails gives way to the generic one", async ({ newPlayer }) => {
  const [ann, bob] = [await newPlayer("Ann"), await newPlayer("Bob")];
  await bob.join(await ann.makeRoom(/High card/));
  await ann.start();
  // Bob must have the real table before it is replaced.
  await bob.expectText("Ann is to play");
  const mounting = (body: string) => `export function mount() { return { update() { ${body} } }; }`;
  const failures = {
    "exports no function": "export const table = 1;",
    "Unexpected end of input": "export function mount( {",
    "Thrown later": mounting('setTimeout(() => { throw new Error("Thrown later"); });'),
    "Thrown at once": mounting('throw new Error("Thrown at once");'),
  };
  for (const [cause, module] of Object.entries(failures)) {
    writeFileSync(join(folder, "high-card.js"), module);
    await ann.page.reload();
    await expect(ann.page.getByRole("alert").filter({ hasText: "own table failed" })).toContainText(cause);
  }
  rmSync(join(folder, "high-card.js"));
  expect(ann.faults.splice(0).filter((fault) => !fault.includes("Thrown later"))).toEqual([]);

  await expectAccessible(ann);
  await ann.page.getByRole("region", { name: "Your move" }).getByRole("button").first().click();
  await bob.expectText(/Beat the \d+/);
});
