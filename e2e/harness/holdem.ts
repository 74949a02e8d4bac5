import { expect, type Locator } from "@playwright/test";
import type { Event, View } from "../../web/src/games/holdem/types";
import type { Player } from "./player";

export const STAY = /^(Check|Call)/;

export const viewOf = (player: Player) => player.updates.at(-1)?.view as View;
export const controls = ({ page }: Player) => page.getByRole("form", { name: "Your turn" });

/** From the invitation link to the first deal. */
export async function sitDown(
  players: Player[],
  choose?: (form: Locator) => Promise<void>,
): Promise<Player[]> {
  const [host, ...guests] = players as [Player, ...Player[]];
  const link = await host.makeRoom("Texas hold", async (form) => {
    await form.getByLabel("Seconds a turn").fill("90");
    await form.getByLabel("Seconds between hands").fill("2");
    await form.getByText("House rules").click();
    await choose?.(form);
  });
  for (const guest of guests) await guest.join(link);
  await host.start();
  return players;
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

/** The sequence numbers of the updates that told of a move. */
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
  if (part) await menu.getByText(part).click();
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
