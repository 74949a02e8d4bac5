import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type BrowserContextOptions } from "@playwright/test";
import { Player } from "./player";
import { Server } from "./server";

export { expect, type Player, type Server };

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 }, hasTouch: false, isMobile: false };

export type NewPlayer = (name: string, device?: BrowserContextOptions) => Promise<Player>;

interface Fixtures {
  /** An empty folder, which is removed after the test. */
  folder: string;
  /** A running server with an empty data folder. */
  server: Server;
  /** Opens a fresh browser: a phone with reduced motion, unless `device` says otherwise. */
  newPlayer: NewPlayer;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "parlor-test-"));
    await use(folder);
    rmSync(folder, { recursive: true, force: true });
  },

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, use, { expectedStatus }) => {
    const server = new Server();
    try {
      await server.start();
      await use(server);
    } finally {
      await server.dispose();
    }
    if (test.info().status !== expectedStatus) console.error(server.log);
  },

  newPlayer: async ({ browser, server }, use) => {
    const players: Player[] = [];
    await use(async (name, device) => {
      const context = await browser.newContext({
        baseURL: server.url,
        reducedMotion: "reduce",
        ...PHONE,
        ...device,
      });
      const player = new Player(name, await context.newPage(), server, device?.baseURL);
      players.push(player);
      return player;
    });
    for (const { page } of players) await page.context().close();
    expect(players.flatMap(({ faults }) => faults)).toEqual([]);
  },
});

/** Fails on anything that axe-core calls serious or critical. */
export async function expectAccessible({ page }: Player): Promise<void> {
  // Legacy mode is quicker, and differs only on pages with frames.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect.soft(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}
