// These tests cover the main flows in Firefox and WebKit. The other player uses the API.
import { Api } from "@parlor/client";
import { By } from "selenium-webdriver";
import type { View as FourplayView } from "../web/src/games/fourplay/types";
import type { Action, View } from "../web/src/games/holdem/types";
import { test as base, expect, type Server } from "./harness";
import { Launcher, type Engine } from "./harness/engines";
import { swapped, type Place } from "./harness/fourplay";
import { WebDriverPlayer } from "./harness/webdriver-player";

declare global {
  interface Window {
    attempts: { sockets: number; requests: number };
  }
}

const ENGINES = (process.env.PARLOR_ENGINES ?? "firefox webkit").match(/firefox|webkit/g) ?? [];
const HOLDEM = { turn_seconds: 120, pause_seconds: 60 };
const CONTROLS = "//form[@aria-label='Your turn']";
const CELLS = "[role=group][aria-label=Board] button";

const test = base.extend<{ engine: Engine; player: WebDriverPlayer }>({
  engine: ["firefox", { option: true }],
  player: async ({ engine }, use, { expectedStatus }) => {
    const launcher = new Launcher();
    try {
      const player = new WebDriverPlayer(await launcher.launch(engine));
      await player.driver.manage().window().setRect({ width: 500, height: 850 });
      await use(player);
      await player.screenshot("end");
      expect(await player.faults()).toEqual([]);
    } finally {
      if (test.info().status !== expectedStatus) console.error(launcher.log);
      await launcher.dispose();
    }
  },
});

for (const engine of ENGINES as Engine[]) {
  test.describe(engine, () => {
    test.use({ engine });

    test("a guest plays on a game's own screen, in its sandbox", async ({ player, server }) => {
      const host = await server.guest("Amon");
      const { id, invite } = await host.createRoom({ game: "werewolves" });
      await player.join(`${server.directUrl}/r/${id}#${invite}`, "Belinda");
      for (let bots = 0; bots < 3; bots++) await host.addBot(id);
      await host.start(id);
      await player.driver.switchTo().frame(await player.find("iframe"));
      await player.press("I know my role");
      await player.driver.switchTo().defaultContent();
      const ready = async () => ((await host.room(id)).view as { shared: { ready: number[] } }).shared.ready;
      await expect.poll(ready).toContain(1);
    });

    test("a guest joins by a link, and plays a hand of hold'em to its showdown", async ({
      player,
      server,
    }) => {
      const { play, view, hostHasButton } = await dealHoldem(server, player);
      await player.screenshot("turn");
      await player.press("Raise to 20", CONTROLS);
      await play("call");
      for (const cards of [3, 4, 5]) {
        await expect.poll(() => player.labels("[aria-label=Board] [role=img]")).toHaveLength(cards);
        if (!hostHasButton) await play("check");
        await player.press("Check", CONTROLS);
        if (hostHasButton) await play("check");
      }

      await expect.poll(async () => (await view()).pot).toBe(0);
      const stacks = (await view()).seats.flatMap((seat) => seat?.stack ?? []);
      expect([1000, 1020]).toContain(Math.max(...stacks));
      const text = () => player.driver.executeScript<string>(() => document.body.innerText);
      await expect.poll(text).toMatch(/\b(wins?|splits?)\b/i);
    });

    test("the table comes back after the server has been killed", async ({ player, server }) => {
      const { view } = await dealHoldem(server, player, countAttempts);
      const attempts = () => player.driver.executeScript<Window["attempts"]>(() => window.attempts);
      await player.driver.executeScript(() => (window.attempts = { sockets: 0, requests: 0 }));

      await server.kill();
      await player.find("[data-liveness=reconnecting]");
      await expect.poll(async () => Math.max(...Object.values(await attempts()))).toBeGreaterThan(3);
      await player.screenshot("reconnecting");
      // Firefox delays the next socket more for each one that has failed.
      expect((await attempts()).sockets).toBe(1);
      await server.start();
      await player.find("[data-liveness=live]");
      await player.press("Raise to 20", CONTROLS);
      await expect.poll(async () => (await view()).pot).toBe(30);
    });

    test("dragging a Fourplay tile swaps it with its neighbour", async ({ player, server }) => {
      const { host, id, link, view } = await openRoom<FourplayView>(server, "fourplay", {});
      await player.join(link, "Zoë");
      await host.start(id);
      await player.find("[data-swaps='0']");
      const before = (await view()).board.join("");
      // The second player has the top right quadrant, and its letters are not all alike.
      const pairs = [0, 1, 2, 3].flatMap((row) => [4, 5, 6].map((column): Place => [row, column]));
      const from = pairs.find(([row, column]) => before[row * 8 + column] !== before[row * 8 + column + 1])!;
      const to: Place = [from[0], from[1] + 1];
      const cell = ([row, column]: Place) => player.find(`${CELLS}:nth-of-type(${row * 8 + column + 1})`);
      await player.drag(await cell(from), await cell(to));

      await player.find("[data-swaps='1'][data-pending='0']");
      const after = swapped(before, [[from, to]]);
      expect((await view()).board.join("")).toBe(after);
      expect((await player.labels(CELLS)).map((label) => label[0]).join("")).toBe(after);
    });
  });
}

async function openRoom<GameView>(server: Server, game: string, options: object) {
  const url = server.directUrl;
  const host = new Api({ url, token: (await new Api({ url }).createGuest("Ada")).token });
  const { id, invite } = await host.createRoom({ game, options });
  const view = async () => (await host.room(id)).view as GameView;
  return { host, id, link: `${url}/r/${id}#${invite}`, view };
}

/** Seats the player against a program, and plays up to the player's first turn. */
async function dealHoldem(server: Server, player: WebDriverPlayer, prepare?: () => void) {
  const { host, id, link, view } = await openRoom<View>(server, "holdem", HOLDEM);
  const isOffered = async (type: Action["type"]) =>
    ((await host.room(id)).legal as Action[]).some((offer) => offer.type === type);
  async function play(type: Action["type"]) {
    await expect.poll(() => isOffered(type), `the host may ${type}`).toBe(true);
    await host.act(id, { id: crypto.randomUUID(), action: { type } });
  }
  await player.join(link, "Zoë", prepare);
  await player.screenshot("waiting");
  await host.start(id);
  await expect.poll(() => player.labels("[role=group][aria-label='Zoë'] [role=img]")).toHaveLength(2);
  // The button is chosen at random, and acts first before the flop.
  const hostHasButton = await isOffered("call");
  if (hostHasButton) await play("call");
  await player.find(By.xpath(CONTROLS));
  return { play, view, hostHasButton };
}

/** Runs in the page, and counts the sockets that it opens and the times that it asks for the server. */
function countAttempts() {
  window.attempts = { sockets: 0, requests: 0 };
  window.WebSocket = class extends WebSocket {
    constructor(url: string | URL) {
      super(url);
      window.attempts.sockets++;
    }
  };
  const plainFetch = window.fetch.bind(window);
  window.fetch = (resource, settings) => {
    if (resource instanceof URL && resource.pathname.endsWith("/server")) window.attempts.requests++;
    return plainFetch(resource, settings);
  };
}
