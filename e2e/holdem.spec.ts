import type { Event, View } from "../web/src/games/holdem/types";
import { DESKTOP, expect, expectAccessible, type Player, test } from "./harness";
import { controls, move, movesHeard, sitDown, CHECK_OR_CALL, viewOf, whoseTurn } from "./harness/holdem";

const CARD = /"[2-9TJQKA][cdhs]"/g;

function cardsOnScreen({ page, name }: Player): Promise<(string | null)[]> {
  const groups = page.getByRole("group", { name: new RegExp(`^(${name}|Board)$`) });
  return groups.getByRole("img").evaluateAll((cards) => cards.map((card) => card.getAttribute("aria-label")));
}

/** Every card that reached this browser, as "hand card", apart from those shown at a showdown. */
function cardsReceived(player: Player): Set<string> {
  const received = new Set<string>();
  const note = (hand: number | undefined, json: unknown) => {
    for (const card of JSON.stringify(json).match(CARD) ?? []) received.add(`${hand} ${card}`);
  };
  let hand: number | undefined;
  for (const text of [...player.frames, ...player.answers.filter((body) => body.startsWith("{"))]) {
    const { events = [], view, ...rest } = JSON.parse(text) as { events?: Event[]; view?: View | null };
    for (const event of events) {
      if (event.type === "hand_started") hand = event.hand;
      if (event.type !== "shown") note(hand, event);
    }
    note(view?.hand, { ...view, seats: view?.seats.filter((seat) => !seat?.shown) });
    expect(JSON.stringify(rest)).not.toMatch(CARD);
  }
  return received;
}

function cardsDealt({ updates }: Player): string[] {
  return updates.flatMap((update) => {
    const view = update.view as View | null;
    return view?.seats[update.seat ?? -1]?.cards?.map((card) => `${view.hand} "${card}"`) ?? [];
  });
}

test("three friends play through a reload and a killed server, and see only their own cards", async ({
  newPlayer,
  server,
}) => {
  const [ada, bo, cy] = [
    await newPlayer("Ada"),
    await newPlayer("Bo"),
    await newPlayer("Cy", { colorScheme: "dark" }),
  ];
  const players = await sitDown([ada, bo, cy], (form) => form.getByLabel("Run it twice").uncheck());

  // The first hand: one folds, and the other two go on to a showdown.
  await expectAccessible(await whoseTurn(players));
  const folder = await move(players, /^Fold/);
  await move(players, async (player) => {
    await player.button("Pot").click();
    await player.button("Raise to 30").click();
  });
  await move(players, /^Call 20/);
  for (const player of players) await expect.poll(() => cardsOnScreen(player)).toHaveLength(5);
  const cards = await Promise.all(players.map(cardsOnScreen));

  const reloader = await whoseTurn(players);
  await reloader.page.reload();
  await expect.poll(() => cardsOnScreen(reloader)).toEqual(cards[players.indexOf(reloader)]);
  await reloader.expectText("raises to 30");
  await move(players, CHECK_OR_CALL);

  await server.kill();
  for (const player of players) await player.expectText("Reconnecting…");
  await server.start();
  for (const player of players) await player.expectLive();
  expect(await Promise.all(players.map(cardsOnScreen))).toEqual(cards);
  for (let checks = 0; checks < 5; checks++) await move(players, CHECK_OR_CALL);
  for (const player of players) await expect(player.page.getByRole("log")).toContainText(/wins \d+ with/);
  const showdown = ada.updates
    .map(({ view }) => view as View | null)
    .find((it) => it?.phase === "between_hands");
  expect(showdown?.seats[players.indexOf(folder)]).toMatchObject({ involvement: "folded", shown: false });

  // The second hand is the last, and everyone is all in.
  await expect.poll(() => viewOf(ada).hand).toBe(2);
  await whoseTurn(players);
  for (const player of [ada, cy]) await expectAccessible(player);
  for (const { page } of players) {
    const { scrollWidth, scrollHeight } = await page
      .locator("html")
      .evaluate((it) => ({ scrollWidth: it.scrollWidth, scrollHeight: it.scrollHeight }));
    expect([scrollWidth, scrollHeight]).toEqual([360, 640]);
  }
  await (await ada.api()).end(ada.room);
  await bo.expectText("The game ends after this hand.");
  await move(players, async (player) => {
    await player.page.getByLabel("Amount").fill("970");
    await controls(player)
      .getByRole("button", { name: /^(Raise to|All in) 970/ })
      .click();
  });
  while (viewOf(ada).phase === "in_hand") await move(players, CHECK_OR_CALL);
  for (const player of players) await player.expectText("Final standings");
  expect(viewOf(ada).standings.reduce((sum, { stack }) => sum + stack, 0)).toBe(3000);
  await expectAccessible(bo);

  for (const player of players) {
    const received = cardsReceived(player);
    const others = players.filter((other) => other !== player).flatMap(cardsDealt);
    expect(new Set(others).size).toBe(8);
    expect(others.filter((card) => received.has(card))).toEqual([]);
    expect(cardsDealt(player).filter((card) => !received.has(card))).toEqual([]);
  }
});

test("the keyboard plays, except in the chat", async ({ newPlayer }) => {
  const players = await sitDown([await newPlayer("Ada", DESKTOP), await newPlayer("Bo", DESKTOP)]);
  const first = await whoseTurn(players);
  await first.button("Chat").click();
  await first.page.getByPlaceholder("Message").pressSequentially("fcr\n");
  await first.expectText("fcr");
  expect(movesHeard(first)).toEqual([]);
  await first.button("Chat").click();

  await move(players, ({ page }) => page.keyboard.type("r45\n"));
  await move(players, ({ page }) => page.keyboard.press("c"));
  await move(players, ({ page }) => page.keyboard.press("f"));
  await expect(first.page.getByRole("log")).toContainText(/raises to 45.*calls 35.*folds.*wins 90/s);
});
