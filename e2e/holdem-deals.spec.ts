import { spawnSync } from "node:child_process";
import type { Update } from "@parlor/client";
import type { Event, View } from "../web/src/games/holdem/types";
import { expect, expectAccessible, type Player, test } from "./harness";
import { withWholeUpdates } from "./harness/frames";
import { BINARY } from "./harness/server";

const viewOf = (player: Player) => player.updates.at(-1)?.view as View;
const eventsOf = (player: Player) => player.updates.flatMap(({ events }) => events as Event[]);

async function startTable(host: Player, guest: Player): Promise<void> {
  const link = await host.makeRoom("Texas hold");
  const api = await host.api();
  const options = { open_seeds: true, pause_seconds: 0, turn_seconds: 600 };
  const { id, invite } = await api.createRoom({ game: "holdem", options });
  await host.page.goto(`/r/${id}`);
  await guest.join(new URL(`/r/${id}#${invite}`, link).href);
  await host.start();
}

async function play(players: Player[], move: RegExp): Promise<void> {
  await expect.poll(() => viewOf(players[0]!)?.turn).toEqual(expect.any(Number));
  const { turn } = viewOf(players[0]!);
  const asked = () =>
    eventsOf(players[0]!).filter(({ type }) => type === "to_act" || type === "hand_ended").length;
  const before = asked();
  await players[turn!]!.page.getByRole("form", { name: "Your turn" })
    .getByRole("button", { name: move })
    .click();
  await expect.poll(asked).toBeGreaterThan(before);
}

test("browsers add randomness, check every card, and prove the shuffles at the end", async ({
  newPlayer,
}) => {
  const players = [await newPlayer("Ada"), await newPlayer("Bo")] as const;
  const [ada, bo] = players;
  await startTable(ada, bo);
  await expect.poll(() => eventsOf(ada).filter(({ type }) => type === "entropy_added")).toHaveLength(2);
  await play([...players], /^Fold/);
  await expect.poll(() => viewOf(ada).hand).toBe(2);
  await bo.page.reload();
  await (await ada.api()).end(ada.room);
  for (let move = 0; move < 8; move++) await play([...players], /^(Check|Call)/);

  for (const player of players) {
    await player.button("Deals checked").click();
    await player.expectText("Every shuffle is proven.");
    await player.expectText(/(9|11) cards in 2 hands/);
  }
  await expectAccessible(bo);
  const saved = bo.page.waitForEvent("download");
  await bo.button("Save the record of the deals").click();
  const audit = spawnSync(BINARY, ["holdem", "audit", await (await saved).path()], { encoding: "utf8" });
  expect([audit.status, audit.stdout]).toEqual([0, expect.stringContaining("Every deck is the shuffle")]);
});

test("a card swapped on its way to the browser is caught", async ({ newPlayer }) => {
  const [ada, bo] = [await newPlayer("Ada"), await newPlayer("Bo")];
  await bo.page.routeWebSocket(/connect/, (browser) => {
    const whole = withWholeUpdates();
    browser.connectToServer().onMessage((frame) => {
      const update = JSON.parse(whole(String(frame))) as Partial<Update>;
      for (const event of (update.events ?? []) as Event[]) {
        if (event.type === "dealt") event.cards[0] = event.cards[0] === "As" ? "Ks" : "As";
      }
      browser.send(JSON.stringify(update));
    });
  });
  await startTable(ada, bo);

  await expect(ada.button("Deals checked")).toBeVisible();
  await bo.button("A deal failed its check").click();
  await bo.expectText(/Hand 1: [AK]s is not the card that was committed to/);
});
