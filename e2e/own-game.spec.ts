import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { DESKTOP, expect, expectAccessible, test } from "./harness";
import { ROOT, run } from "./harness/run";
import { BINARY } from "./harness/server";

const TARGET = join(ROOT, "target");
const CARDS = 14;
let folder: string;

test.beforeAll(async () => {
  test.setTimeout(20 * 60_000);
  folder = mkdtempSync(join(tmpdir(), "parlor-new-"));
  await run(folder, BINARY, "new", "high-card");
  // The checkout's own target folder has most of the dependencies built already.
  const cargo = (verb: string) =>
    run(join(folder, "high-card"), "cargo", verb, "--offline", "--target-dir", TARGET);
  await cargo("build");
  expect(await cargo("test")).toContain("the_rules_keep_the_engines_promises ... ok");
});
test.afterAll(() => rmSync(folder, { recursive: true, force: true }));

test.beforeEach(async ({ server }) => {
  await server.kill();
  server.binary = join(TARGET, "debug/high-card");
  await server.start("--dev", "--tables", folder);
});

const hand = (place: Page | Locator) => place.getByRole("group", { name: "Your hand" }).getByRole("button");

/** Waits until one of the two is to play, and plays their lowest card. */
async function playCard(places: (Page | Locator)[]): Promise<void> {
  const offers = places.map((place) => hand(place).and(place.locator(":enabled")));
  const counts = () => Promise.all(offers.map((offer) => offer.count()));
  await expect.poll(async () => (await counts()).filter(Boolean), { intervals: [20] }).toHaveLength(1);
  const turn = (await counts()).findIndex(Boolean);
  const held = await hand(places[turn]!).count();
  await offers[turn]!.first().click();
  await expect(hand(places[turn]!)).toHaveCount(held - 1);
}

test("a project made by `parlor new` is played to the end, and replayed, at its own table", async ({
  newPlayer,
}) => {
  const [ann, bob] = [await newPlayer("<b>Ann</b>"), await newPlayer("Bob", DESKTOP)];
  await bob.join(await ann.makeRoom(/High card/));
  await ann.start();
  await bob.expectText("<b>Ann</b> is to play");
  for (let played = 0; played < CARDS; played++) {
    await playCard([ann.page, bob.page]);
    if (played === 4) for (const player of [ann, bob]) await expectAccessible(player);
  }
  const { view } = await (await bob.api()).room(bob.room);
  const [hers = 0, his = 0] = (view as { tricks: number[] }).tricks;
  expect(hers + his).toBe(CARDS / 2);
  await (his > hers ? bob : ann).expectText("You win!");
  await ann.expectText(`Bob: ${his}`);
  expect(bob.frames.filter((frame) => frame.includes('"dealt","seat":1'))).toHaveLength(1);
  expect(bob.frames.filter((frame) => frame.includes('"dealt","seat":0'))).toEqual([]);

  await bob.page.goto(`/r/${bob.room}/replay`);
  const moment = bob.page.getByRole("slider", { name: "Moment" });
  await moment.fill(String(bob.updates.find(({ status }) => status === "playing")?.seq));
  await expect(hand(bob.page)).toHaveCount(CARDS / 2);
  await moment.press("End");
  await bob.expectText(`Bob: ${his}`);
  await expect(hand(bob.page)).toHaveCount(0);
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
