// Builds and plays the tutorial's game, which is also the game that `parlor new` writes.

import { basename, join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { DESKTOP, expect, expectAccessible, type NewPlayer } from ".";
import { ROOT, run } from "./run";

export const BUILD_TIMEOUT_MS = 20 * 60_000;
/** The checkout's own target folder has most of the dependencies built already. */
const TARGET = join(ROOT, "target");
const CARDS = 14;

/** Returns the path of the binary. The project's folder must have the name of its package. */
export async function buildAndTestTutorial(project: string): Promise<string> {
  const cargo = (verb: string) => run(project, "cargo", verb, "--offline", "--target-dir", TARGET);
  await cargo("build");
  expect(await cargo("test")).toContain("the_rules_keep_the_engines_promises ... ok");
  return join(TARGET, "debug", basename(project));
}

export const hand = (place: Page | Locator) =>
  place.getByRole("group", { name: "Your hand" }).getByRole("button");

/** Waits until one of the two is to play, and plays their lowest card. */
export async function playCard(places: (Page | Locator)[]): Promise<void> {
  const offers = places.map((place) => hand(place).and(place.locator(":enabled")));
  const counts = () => Promise.all(offers.map((offer) => offer.count()));
  await expect.poll(async () => (await counts()).filter(Boolean), { intervals: [20] }).toHaveLength(1);
  const turn = (await counts()).findIndex(Boolean);
  const held = await hand(places[turn]!).count();
  await offers[turn]!.first().click();
  await expect(hand(places[turn]!)).toHaveCount(held - 1);
}

/** Two browsers play a whole game at the game's own table, and one of them then opens its replay. */
export async function playAndReplayTutorial(newPlayer: NewPlayer, title: RegExp): Promise<void> {
  const [ann, bob] = [await newPlayer("<b>Ann</b>"), await newPlayer("Bob", DESKTOP)];
  await bob.join(await ann.makeRoom(title));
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
}
