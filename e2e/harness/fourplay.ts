import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, type Locator, type WebSocketRoute } from "@playwright/test";
import type { Player } from "./player";
import { BINARY, type Server } from "./server";

/** A row and a column, from 0. */
export type Place = [number, number];

export const cells = ({ page }: Player): Locator =>
  page.getByRole("group", { name: "Board" }).getByRole("button");
export const cell = (player: Player, [row, column]: Place): Locator => cells(player).nth(row * 8 + column);

/** The 64 letters on screen. */
export function letters(player: Player): Promise<string> {
  return cells(player).evaluateAll((all) => all.map((one) => one.getAttribute("aria-label")?.[0]).join(""));
}

export function swapped(board: string, swaps: [Place, Place][]): string {
  const result = [...board];
  for (const swap of swaps) {
    const [from = 0, to = 0] = swap.map(([row, column]) => row * 8 + column);
    [result[from], result[to]] = [result[to] ?? "", result[from] ?? ""];
  }
  return result.join("");
}

/** Waits until the server has counted that many swaps, and the screen has no pending swap. */
export async function expectSettled({ page }: Player, swaps: number): Promise<void> {
  await expect(page.locator(`[data-swaps="${swaps}"][data-pending="0"]`)).toBeVisible({ timeout: 45_000 });
}

export async function enter(player: Player, button = "Play today’s puzzle"): Promise<void> {
  await player.page.goto("/");
  await player.page.getByLabel("Play as").fill(player.name);
  await player.button(button).click();
  await player.expectLive();
  await expect(cells(player)).toHaveCount(64);
}

/** Drags `share` of the way between two cells: with a finger on a touch screen, and otherwise the mouse. */
export async function drag(player: Player, from: Place, to: Place, share = 0.9): Promise<void> {
  const { page } = player;
  const board = await page.getByRole("group", { name: "Board" }).boundingBox();
  if (!board) throw new Error("There is no board on screen.");
  const point = (part: number) => ({
    x: board.x + ((from[1] + (to[1] - from[1]) * part + 0.5) * board.width) / 8,
    y: board.y + ((from[0] + (to[0] - from[0]) * part + 0.5) * board.height) / 8,
  });
  const [start, end] = [point(0), point(share)];
  if (await page.evaluate(() => navigator.maxTouchPoints > 0)) {
    const screen = await page.context().newCDPSession(page);
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
    for (const next of [point(share / 2), end])
      await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [next] });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await screen.detach();
  } else {
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 2 });
    await page.mouse.up();
  }
}

/** Stands between a player's sockets and the server, and delays every frame each way. */
export class SlowConnection {
  /** While this is set, the player's frames are dropped. */
  dropsSentFrames = false;
  #down = false;
  #sockets: WebSocketRoute[] = [];

  async attach({ page }: Player, delayMs: number): Promise<void> {
    await page.routeWebSocket(/\/connect$/, (browser) => {
      if (this.#down) return browser.close();
      const server = browser.connectToServer();
      const later = (to: WebSocketRoute, frame: string | Buffer) =>
        setTimeout(() => this.#sockets.includes(to) && to.send(frame), delayMs);
      this.#sockets.push(browser, server);
      browser.onMessage((frame) => this.dropsSentFrames || later(server, frame));
      server.onMessage((frame) => later(browser, frame));
    });
  }

  async cut(): Promise<void> {
    this.#down = true;
    await Promise.all(this.#sockets.splice(0).map((socket) => socket.close()));
  }

  restore(): void {
    this.#down = this.dropsSentFrames = false;
  }
}

/** The server's clock cannot be moved, so this moves a stopped server's games of `day` to the day before. */
export function backdate({ data }: Server, day: number): void {
  const midnight = (ofDay: number) => `"at":${(ofDay + 1) * 86_400_000}}`;
  const shifted = `replace(replace(json_remove(body, '$.sum'), '"day":${day}', '"day":${day - 1}'), '${midnight(day)}', '${midnight(day - 1)}')`;
  const run = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
  execFileSync("python3", ["-c", run, join(data, "parlor.db"), `UPDATE records SET body = ${shifted}`]);
  execFileSync(BINARY, ["rebuild", "--data", data]);
}
