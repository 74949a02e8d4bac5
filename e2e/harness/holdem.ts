import { randomUUID } from "node:crypto";
import { expect, type Locator, type Page } from "@playwright/test";
import type { Action, Event, Options, View } from "../../web/src/games/holdem/types";
import type { Player } from "./player";
import { begin, type Scene } from "./scene";
import type { Server } from "./server";

export const CHECK_OR_CALL = /^(Check|Call)/;

export const viewOf = (player: Player) => player.updates.at(-1)?.view as View;
export const controls = ({ page }: Player) => page.getByRole("form", { name: "Your turn" });

/**
 * Opens a folded part of a form or a menu. One that lies where the last tap fell ignores taps for a moment,
 * and Playwright waits for that only on a button, so this tries until it is open.
 */
export async function unfold(scope: Locator | Page, title: string): Promise<void> {
  const summary = scope.locator("summary", { hasText: title });
  await expect(async () => {
    await summary.click();
    expect(await summary.locator("..").getAttribute("open")).not.toBeNull();
  }).toPass({ intervals: [100], timeout: 15_000 });
  // Wait for the tap guard to expire, or a button that is next scrolled to this spot would ignore its tap.
  await summary.evaluate(() => new Promise(requestAnimationFrame));
  await expect(summary).not.toHaveAttribute("aria-disabled");
}

/** Takes the players from the invitation link to the first deal. */
export async function sitDown(
  players: Player[],
  choose?: (form: Locator) => Promise<void>,
): Promise<Player[]> {
  const [host, ...guests] = players as [Player, ...Player[]];
  const link = await host.makeRoom("Texas hold", async (form) => {
    await unfold(form, "More options");
    await form.getByLabel("Seconds a turn").fill("90");
    await form.getByLabel("Seconds between hands").fill("2");
    await choose?.(form);
  });
  for (const guest of guests) await guest.join(link);
  await host.start();
  return players;
}

export interface PokerScene extends Scene {
  view: () => Promise<View>;
  act: (seat: number, action: Action) => Promise<void>;
  /** Whoever's turn it is makes the move that `choose` gives, until it gives none or the hand is over. */
  playOn: (choose: (view: View, turn: number) => Action | undefined) => Promise<void>;
}

/** A table that is played over the API, with the browser's player as its host, in seat 0. */
export async function beginPoker(
  host: Player,
  server: Server,
  others: string[],
  given: Partial<Options> = {},
): Promise<PokerScene> {
  const options = { turn_seconds: 600, pause_seconds: 0, ...given };
  const scene = await begin(host, server, { game: "holdem", options }, others);
  const view = async () => (await scene.apis[0]!.room(scene.room)).view as View;
  const act = async (seat: number, action: Action) =>
    void (await scene.apis[seat]!.act(scene.room, { id: randomUUID(), action }));
  async function playOn(choose: (view: View, turn: number) => Action | undefined) {
    const { hand } = await view();
    for (let now = await view(); now.hand === hand && now.turn !== null; now = await view()) {
      const action = choose(now, now.turn);
      if (!action) return;
      await act(now.turn, action);
    }
  }
  return { ...scene, view, act, playOn };
}

export const checkOrCall = ({ to_call }: View): Action => ({ type: to_call > 0 ? "call" : "check" });

export function shove(view: View, turn: number): Action {
  const totals = view.seats.map((it) => (it?.involvement === "live" ? it.stack + it.bet : 0));
  const price = Math.max(...view.seats.map((it) => it?.bet ?? 0));
  const canBeAnswered = totals.some((total, seat) => seat !== turn && total > price);
  return canBeAnswered && totals[turn]! > price ? { type: "raise", to: totals[turn]! } : checkOrCall(view);
}

/** Ends the hand in play, and deals the next with these stacks. The table pauses after it. */
export async function dealWithStacks({ view, act, playOn }: PokerScene, stacks: number[]): Promise<void> {
  if (!(await view()).paused) await act(0, { type: "pause" });
  await playOn(() => ({ type: "fold" }));
  await expect.poll(async () => (await view()).phase, { intervals: [20] }).toBe("waiting");
  for (const [seat, { player }] of (await view()).seats.filter((it) => it !== null).entries())
    await act(0, { type: "correct_stack", player, to: stacks[seat]! });
  await act(0, { type: "resume" });
  await act(0, { type: "pause" });
}

export async function whoseTurn(players: Player[]): Promise<Player> {
  let found: Player | undefined;
  await expect(async () => {
    const offered = await Promise.all(players.map((player) => controls(player).isVisible()));
    found = players[offered.indexOf(true)];
    expect(found).toBeDefined();
  }).toPass({ intervals: [50], timeout: 15_000 });
  return found!;
}

/** Makes the next move, whoever's it is, and waits until everyone has heard of it. */
export async function move(
  players: Player[],
  choose: RegExp | ((player: Player) => Promise<void>),
): Promise<Player> {
  const player = await whoseTurn(players);
  const moves = (listener: Player) => new Set(movesHeard(listener)).size;
  const before = players.map(moves);
  await (choose instanceof RegExp
    ? controls(player).getByRole("button", { name: choose }).click()
    : choose(player));
  await expect
    .poll(() => players.every((it, index) => moves(it) > before[index]!), { intervals: [50] })
    .toBe(true);
  return player;
}

/** Returns the sequence numbers of the updates that contained a move. */
export function movesHeard({ updates }: Player): number[] {
  const isMove = (event: unknown) => /^(folded|checked|called|bet|raised)$/.test((event as Event).type);
  return updates.filter(({ events }) => events.some(isMove)).map(({ seq }) => seq);
}

/** Opens the table menu and then a part of it, fills in fields by label, and presses a button. */
export async function fromMenu(
  player: Player,
  button: string,
  part?: string,
  fields: Record<string, string> = {},
): Promise<void> {
  await player.button("Table menu").click();
  const menu = player.page.getByRole("dialog", { name: "Table menu" });
  if (part) await unfold(menu, part);
  for (const [label, value] of Object.entries(fields)) {
    const field = menu.getByLabel(label);
    await (label.startsWith("Whose") ? field.selectOption(value) : field.fill(value));
  }
  await player.button(button).click();
  await expect(menu).toBeHidden();
}

/** Presses any button of that name, on whoever's screen it appears, until `done`. */
export async function pressUntil(players: Player[], name: RegExp, done: () => boolean): Promise<void> {
  await expect(async () => {
    for (const { page } of players) {
      const area = page
        .getByRole("form", { name: "Your turn" })
        .or(page.getByRole("group", { name: "Your choice" }));
      const button = area.getByRole("button", { name }).last();
      if (!done() && (await button.isVisible())) await button.click({ timeout: 1000 });
    }
    expect(done()).toBe(true);
  }).toPass({ intervals: [100], timeout: 60_000 });
}

export async function allIn(player: Player): Promise<void> {
  await player.button("All in").click();
  await player.button(/^All in \d/).click();
}

export async function expectTold(players: Player[], text: string | RegExp): Promise<void> {
  for (const { page } of players) await expect(page.getByRole("log")).toContainText(text);
}
