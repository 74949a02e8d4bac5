import { DESKTOP, expect, expectAccessible, test, type Player } from "./harness";
import { begin } from "./harness/scene";

async function expectMoment({ page }: Player, seq: number, told: string | RegExp): Promise<void> {
  await expect(page.locator("[data-moment]")).toHaveAttribute("data-moment", String(seq));
  await expect(page.getByRole("region", { name: "Replay" }).getByRole("status")).toContainText(told);
}

async function scrub(player: Player, seq: number, told: string | RegExp): Promise<void> {
  await player.page.getByRole("slider", { name: "Moment" }).fill(String(seq));
  await expectMoment(player, seq, told);
}

test("rock-paper-scissors is found in My games, and stepped, played and linked to", async ({
  newPlayer,
  server,
}) => {
  const ada = await newPlayer("Ada");
  const { play } = await begin(ada, server, { game: "rps", options: { rounds: 2 } }, ["Bo"]);
  for (let throws = 0; throws < 4; throws++) await play("throw");
  await ada.page.goto("/");
  await ada.page.getByRole("link", { name: "My games" }).click();
  await ada.expectText("Bo won");
  await expectAccessible(ada);
  await ada.page.getByRole("link", { name: /With Bo/ }).click();
  await expectMoment(ada, 3, "The game starts.");
  await ada.page.keyboard.press("End");
  await expectMoment(ada, 7, "The game goes to Bo.");
  await ada.page.keyboard.press("ArrowLeft");
  await expectMoment(ada, 6, "Ada throws rock.");
  await scrub(ada, 5, "Bo takes the round.");
  await ada.expectText("Paper wraps rock");
  await expectAccessible(ada);
  await ada.button("Link to this moment").click();
  await ada.page.goto(await ada.page.getByLabel("Link", { exact: true }).inputValue());
  await expectMoment(ada, 5, "Bo takes the round.");
  await ada.button("Play").click();
  await expectMoment(ada, 7, "The game goes to Bo.");
  await ada.page.keyboard.press("Home");
  await ada.button("Step forward").click();
  await expectMoment(ada, 4, "Ada throws rock.");
});

test("hold'em keeps folded cards hidden, and is played on from between hands", async ({
  newPlayer,
  server,
}) => {
  const ada = await newPlayer("Ada", DESKTOP);
  const { room, apis, play } = await begin(ada, server, { game: "holdem", options: { pause_seconds: 600 } }, [
    "Bo",
  ]);
  const { view } = await apis[1]!.room(room);
  const hidden = (view as { seats: { cards: string[] }[] }).seats[1]!.cards;
  const [call, flop, fold] = [
    await play("call"),
    await play("check"),
    await play("raise").then(() => play("fold")),
  ];
  await apis[0]!.end(room);
  await ada.page.goto(`/r/${room}`);
  await ada.page.getByRole("link", { name: "Replay" }).click();
  await scrub(ada, fold, /folds.*wins 20/);
  await scrub(ada, call, "calls 5");
  await scrub(ada, flop, "Flop");
  await expectAccessible(ada);
  for (const card of hidden) expect(ada.answers.join()).not.toContain(`"${card}"`);

  await ada.button("Go to a gold mark to play on").click();
  await ada.button("Play on from here").click();
  await ada.expectText("Plays on from an earlier game");
  await apis[0]!.addBot(ada.room);
  await ada.start();
  await ada.expectText("Hand 1");
  const { records } = await apis[0]!.events(ada.room, 0);
  expect(JSON.stringify(records)).toMatch(/"stack":990/);
});

test("Habitat's clues can be laid over any moment, but only once the game is over", async ({
  newPlayer,
  server,
}) => {
  const ada = await newPlayer("Ada");
  const { room, apis, play } = await begin(ada, server, { game: "habitat" }, ["Bo", "Cy"]);
  const [first, second] = [await play("cube"), await play("cube")];
  await ada.page.goto(`/r/${room}/replay?at=${second}`);
  await expectMoment(ada, second, "Bo put a cube on");
  const openedClues = ada.page.getByLabel("Lay the opened clues over the map");
  await expect(openedClues).toBeHidden();
  await apis[0]!.end(room);
  await openedClues.check();
  await scrub(ada, first, "Ada put a cube on");
  await expect(
    ada.page.getByRole("list", { name: "Clues laid over the map" }).getByRole("listitem"),
  ).toHaveCount(3);
  await expect(ada.button("Play on from here")).toBeEnabled();
  await expectAccessible(ada);
});

test("Fourplay's board goes back and forth while its game runs", async ({ newPlayer, server }) => {
  const ada = await newPlayer("Ada");
  const { room, play } = await begin(ada, server, { game: "fourplay" }, []);
  const [first, second] = [await play("swap"), await play("swap")];
  await ada.page.goto(`/r/${room}/replay`);
  await scrub(ada, second, /Ada swaps \w and \w/);
  await expect(ada.page.locator("[data-swaps]")).toHaveAttribute("data-swaps", "2");
  await scrub(ada, first, /Ada swaps \w and \w/);
  await expect(ada.page.locator("[data-swaps]")).toHaveAttribute("data-swaps", "1");
  await expectAccessible(ada);
});

test("steps, the slider and links pass over moments in which nothing happens", async ({
  newPlayer,
  server,
}) => {
  const ada = await newPlayer("Ada");
  const { room, apis, play } = await begin(ada, server, { game: "holdem", options: { pause_seconds: 600 } }, [
    "Bo",
  ]);
  const call = await play("call");
  const silent = await play("add_entropy");
  await play("add_entropy");
  const flop = await play("check");
  await apis[0]!.act(room, { id: "pause", action: { type: "pause" } });
  const last = (await apis[0]!.room(room)).seq;
  await play("check_fold_ahead");

  await ada.page.goto(`/r/${room}/replay?at=${silent}`);
  await expectMoment(ada, call, "calls 5");
  await ada.button("Step forward").click();
  await expectMoment(ada, flop, "Flop");
  await ada.button("Step back").click();
  await expectMoment(ada, call, "calls 5");
  await ada.button("Last moment").click();
  await expectMoment(ada, last, "pauses the game");
  await ada.page.getByRole("slider", { name: "Moment" }).fill(String(silent));
  await expectMoment(ada, call, "calls 5");
  await ada.button("Play").click();
  await expectMoment(ada, last, "pauses the game");
  await expect(ada.button("Play")).toBeVisible();
});
