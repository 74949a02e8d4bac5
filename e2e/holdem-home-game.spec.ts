import { Api } from "@parlor/client";
import { expect, expectAccessible, type Player, test } from "./harness";
import {
  beginPoker,
  checkOrCall,
  controls,
  expectTold,
  fromMenu,
  move,
  type PokerScene,
  sitDown,
  viewOf,
} from "./harness/holdem";
import { signIn } from "./harness/scene";

const lastHand = ({ page }: Player) => page.getByRole("dialog", { name: "Last hand" });
const boardCards = ({ page }: Player, name: string) =>
  page.getByRole("group", { name, exact: true }).getByRole("img");

/** Everyone folds, and the table deals again. */
async function foldRound({ view, playOn }: PokerScene): Promise<void> {
  const { hand } = await view();
  await playOn(() => ({ type: "fold" }));
  await expect.poll(async () => (await view()).hand, { intervals: [10] }).toBe(hand + 1);
}

test("a game at 0.25/0.50 is typed, played, reviewed and settled in euros", async ({ newPlayer }) => {
  const [ada, bo] = [await newPlayer("Ada"), await newPlayer("Bo")];
  const players = await sitDown([ada, bo], async (form) => {
    await form.getByLabel("Small blind").fill("0.25");
    await expect(form.getByLabel("Big blind", { exact: true })).toHaveAttribute("placeholder", "0.50");
    await form.getByLabel("Starting chips").fill("20");
    await form.getByLabel("Unit").fill("€");
    await form.getByLabel("Rabbit hunting").check();
    await form.getByLabel("Seconds between hands").fill("600");
  });
  expect(viewOf(ada)).toMatchObject({ small_blind: 25, big_blind: 50 });
  const raiser = await move(players, async (player) => {
    await expect(player.page.getByLabel("Amount")).toHaveValue("1.00");
    await player.page.getByLabel("Amount").fill("1,15");
    await player.button("Raise to €1.15").click();
  });
  const caller = await move(players, /^Call €0\.65/);
  await move(players, /^Bet €0\.50/);
  await move(players, /^Fold/);
  await expectTold(players, `${caller.name} wins €2.30`);

  await raiser.button("Rabbit hunt").click();
  await expect(boardCards(caller, "Would have come")).toHaveCount(2);
  await expect(caller.button("Deals checked")).toBeVisible();

  await raiser.button("Last hand").click();
  const review = lastHand(raiser);
  await expect(review.getByRole("list", { name: "Pots" })).toHaveText(`Pot €2.30: ${caller.name}`);
  await expect(review.getByRole("group", { name: "Flop", exact: true })).toContainText(
    /Pot €2\.30.*bets €0\.50/s,
  );
  const rowOf = ({ name }: Player) =>
    review.getByRole("list", { name: "Players" }).getByRole("listitem").filter({ hasText: name });
  await expect(rowOf(raiser)).toContainText(/−€1\.15.*Only you saw/s);
  await expect(rowOf(caller)).toContainText("+€1.15");
  await expectAccessible(raiser);
  await raiser.button("Close").click();

  await (await ada.api()).end(ada.room);
  await expect(bo.page.getByRole("list", { name: "Who pays whom" })).toHaveText(
    `${raiser.name} pays ${caller.name} €1.15`,
  );
  await bo.button("Last hand").click();
  await expect(lastHand(bo)).toContainText("Hand 1");
});

test("the last hand steps back beyond the page's history, with the names of the time", async ({
  newPlayer,
  server,
}) => {
  const ada = await newPlayer("Ada");
  const scene = await beginPoker(ada, server, ["Ana"]);
  await scene.playOn(checkOrCall);
  await expect.poll(async () => (await scene.view()).hand).toBe(2);
  await foldRound(scene);
  const dee = new Api({ url: server.directUrl, token: (await scene.apis[0]!.createGuest("Dee")).token });
  await dee.watch(scene.room, (await scene.apis[0]!.room(scene.room)).lobby.invite!);
  await scene.apis[0]!.handOver(scene.room, { from: 1, to: 2 });
  scene.apis[1] = dee;
  // The page asks for only the latest 300 records.
  for (let count = 0; count < 155; count++)
    for (const type of ["pause", "resume"] as const) await scene.act(0, { type });
  await foldRound(scene);
  await foldRound(scene);

  await ada.page.goto(`/r/${scene.room}`);
  await ada.button("Last hand").click();
  const review = lastHand(ada);
  await expect(review).toContainText(/Hand 4.*Dee posts/s);
  await expect(ada.button("Later")).toBeDisabled();
  for (let step = 0; step < 3; step++) await ada.button("Earlier").click();
  await expect(review).toContainText(/Hand 1.*Ana posts.*Flop.*Turn.*River.*shows/s);
  await expect(review).not.toContainText("Dee");
  await expect(review.getByRole("list", { name: "Players" })).toContainText(
    /high|pair|three|straight|flush|house|four/i,
  );
  await expect(ada.button("Earlier")).toBeDisabled();

  // A hand that ends meanwhile does not take the place of the one that is being read.
  await foldRound(scene);
  await ada.button("Later").click();
  await expect(review.getByRole("heading", { level: 3 })).toHaveText("Hand 2");
});

test("a host without a seat calls a bomb pot and the last hands, and a player changes seats", async ({
  newPlayer,
  server,
}) => {
  const [ada, bo] = [await newPlayer("Ada"), await newPlayer("Bo")];
  const scene = await beginPoker(ada, server, ["Bo", "Cy"], {
    variant: "pot_limit_omaha_hi_lo",
    bomb_pot: { ante: 20, every: 0, double_board: true },
  });
  await scene.playOn((view, turn) => (turn === 0 ? undefined : checkOrCall(view)));
  await scene.apis[0]!.stand(scene.room);
  await signIn(bo, scene.sessions[1]!);
  for (const { page } of [ada, bo]) await page.goto(`/r/${scene.room}`);

  await fromMenu(ada, "Call a bomb pot");
  await bo.expectText("Bomb pot next hand");
  await fromMenu(ada, "Announce", "Announce the last hands", { "Hands still to deal": "2" });
  await bo.expectText("Bomb pot next hand · 2 more hands");
  await fromMenu(bo, "Seat 1", "Change seats");
  await bo.expectText("You move to seat 1 after this hand");
  await fromMenu(ada, "Pause after this hand");
  await scene.playOn(() => ({ type: "fold" }));
  await expectTold([ada, bo], "Bo moves to seat 1");
  scene.apis[0] = scene.apis[1]!;
  await ada.button("Resume").click();

  await expectTold([ada, bo], /Hand 2: bomb pot with two boards.*Second flop/s);
  await expect(boardCards(bo, "Second board")).toHaveCount(3);
  await bo.expectText(/^Bottom: /);
  await expectAccessible(bo);
  await scene.playOn(checkOrCall);
  await expect(bo.button("Deals checked")).toBeVisible();
  await bo.button("Last hand").click();
  await expect(lastHand(bo).getByRole("list", { name: "Pots" })).toContainText(/Pot\s+40:.*\(top.*\(bottom/s);
  await bo.button("Close").click();

  await bo.expectText("No more hands after this");
  await scene.playOn(() => ({ type: "fold" }));
  await expect(ada.page.getByRole("region", { name: "Final standings" })).toBeVisible();
  await expect(bo.button("Deals checked")).toBeVisible();
});

test("the dealer chooses the game of the next orbit", async ({ newPlayer }) => {
  const [ada, bo] = [await newPlayer("Ada"), await newPlayer("Bo")];
  const players = await sitDown([ada, bo], async (form) => {
    await form.getByLabel("Dealer’s choice").check();
    await form.getByRole("checkbox", { name: "Pot-limit Omaha" }).uncheck();
    await form.getByLabel("Seconds between hands").fill("0");
  });
  await move(players, /^Fold/);
  await move(players, /^Fold/);
  await expect.poll(() => viewOf(ada).question).toBe("variant");
  const [chooser, other] = viewOf(ada).turn === viewOf(ada).table_seat ? [ada, bo] : [bo, ada];
  await other.expectText(`Waiting for ${chooser.name} to choose the game`);
  const choices = chooser.page.getByRole("group", { name: "Your choice" }).getByRole("button");
  await expect(choices).toHaveText(["No-limit hold’em", "Omaha hi/lo"]);
  await expectAccessible(chooser);
  await choices.last().click();
  await expectTold(players, `${chooser.name} chooses Omaha hi/lo`);
  await expect(boardCards(other, other.name)).toHaveCount(4);
  await expect(other.button("Deals checked")).toBeVisible();
});

test("whoever wins with a seven and a deuce shows them and collects", async ({ newPlayer, server }) => {
  const ada = await newPlayer("Ada");
  // The winner needs a pause in which to show, and only a development server can skip the other pauses.
  await server.kill();
  await server.start("--dev");
  const names = ["Ada", "Bo", "Cy", "Dee", "Eve", "Flo"];
  const scene = await beginPoker(ada, server, names.slice(1), {
    seven_deuce: 25,
    pause_seconds: 600,
    stack: 100_000,
  });
  const holdsIt = async (api: Api, seat: number) => {
    const { seats } = (await api.room(scene.room)).view as ReturnType<typeof viewOf>;
    return /^2.,7.$/.test(seats[seat]!.cards!.toSorted().join());
  };
  // Someone is dealt it about once in fourteen hands.
  let holder: number;
  while ((holder = (await Promise.all(scene.apis.map(holdsIt))).indexOf(true)) < 0) {
    await scene.playOn(() => ({ type: "fold" }));
    await scene.apis[0]!.skipTimer(scene.room);
  }
  const winner = await newPlayer(names[holder]!);
  await signIn(winner, scene.sessions[holder]!);
  await winner.page.goto(`/r/${scene.room}`);
  await scene.playOn((_, turn) => (turn === holder ? { type: "raise", to: 30 } : { type: "fold" }));

  await expect(controls(winner)).toBeHidden();
  await winner.button("Show and collect").click();
  await winner.expectText("Seven-deuce: 125 more");
  await expectTold([winner], `pays ${winner.name} 25 for the seven-deuce`);
});
