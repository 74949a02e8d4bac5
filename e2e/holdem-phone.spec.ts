import { Api } from "@parlor/client";
import type { Locator } from "@playwright/test";
import { expect, type Player, test } from "./harness";
import { beginPoker, controls, type PokerScene, checkOrCall } from "./harness/holdem";

/** Taps one spot twice. The second tap comes as soon as `changed` appears, whatever is there by then. */
async function doubleTap({ page }: Player, button: Locator, changed: string): Promise<void> {
  await expect(button).toBeEnabled();
  const box = (await button.boundingBox())!;
  const spot = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  await page.touchscreen.tap(spot.x, spot.y);
  await page.locator(changed).first().waitFor();
  await page.touchscreen.tap(spot.x, spot.y);
}

/** Stops the page's clock, so that however slow the machine is, no time passes between two taps. */
async function stopClock({ page }: Player): Promise<void> {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 3000);
}

/** By the time the buttons take taps again, a tap that was not ignored has been played. */
async function expectStillAdasTurn(ada: Player, { view }: PokerScene, board: number): Promise<void> {
  await ada.page.clock.resume();
  await expect(controls(ada).getByRole("button", { name: "Fold" })).toBeEnabled();
  const { turn, board: cards } = await view();
  expect([turn, cards.length]).toEqual([0, board]);
}

/** Heads-up, deals until the browser's player is the big blind. */
async function makeAdaBigBlind({ view, act }: PokerScene): Promise<void> {
  if ((await view()).turn === 1) return;
  await act(0, { type: "fold" });
  await expect.poll(async () => (await view()).turn, { intervals: [20] }).toBe(1);
}

test("a double tap neither checks the unseen flop, nor approves the next request", async ({
  newPlayer,
  server,
}) => {
  const ada = await newPlayer("Ada");
  const scene = await beginPoker(ada, server, ["Bo"], { approvals: true, max_stack: 2000 });
  await makeAdaBigBlind(scene);
  await scene.act(1, { type: "call" });
  await ada.page.clock.install();
  await ada.page.goto(`/r/${scene.room}`);
  await expect(ada.button("Check")).toBeEnabled();

  await stopClock(ada);
  await doubleTap(ada, ada.button("Check"), "form[aria-label='Your turn']:has-text('Bet')");
  await expectStillAdasTurn(ada, scene, 3);

  const { invite } = (await scene.apis[0]!.room(scene.room)).lobby;
  for (const name of ["Cy", "Dee"]) {
    const { token } = await scene.apis[0]!.createGuest(name);
    await new Api({ url: server.directUrl, token }).join(scene.room, invite!);
  }
  await ada.expectText("1 more waiting");
  await expect(ada.button("Approve")).toBeEnabled();
  await stopClock(ada);
  await doubleTap(ada, ada.button("Approve"), ".request:has-text('Dee')");
  await ada.page.clock.resume();
  await expect(ada.button("Approve")).toBeEnabled();
  expect((await scene.view()).seats.slice(2, 4).map((it) => it?.stack)).toEqual([1000, 0]);
});

test("a double tap on the way back to the table does not call", async ({ newPlayer, server }) => {
  const ada = await newPlayer("Ada");
  const scene = await beginPoker(ada, server, ["Bo"]);
  await makeAdaBigBlind(scene);
  await scene.act(1, { type: "raise", to: 500 });
  await ada.page.clock.install();
  await ada.page.goto(`/r/${scene.room}`);
  await expect(ada.button("Call 490")).toBeEnabled();
  await ada.button("Table menu").click();
  await ada.button("Ledger and downloads").click();
  await expect(ada.button("Your turn: back to the table")).toBeEnabled();
  await stopClock(ada);
  await doubleTap(ada, ada.button("Your turn: back to the table"), "body:not(:has(dialog))");
  await expectStillAdasTurn(ada, scene, 0);
});

test("a button that has just appeared, or changed its meaning, ignores a first tap", async ({
  newPlayer,
  server,
}) => {
  const ada = await newPlayer("Ada");
  const scene = await beginPoker(ada, server, ["Bo", "Cy"]);
  await scene.playOn((view) => (view.board.length === 0 ? checkOrCall(view) : undefined));
  // Ada checks if she is first, so that both of the others act before she does again.
  await scene.playOn((view, turn) => (turn === 1 ? undefined : checkOrCall(view)));
  await ada.page.clock.install();
  await ada.page.goto(`/r/${scene.room}`);
  await expect(ada.button("Check/fold")).toBeEnabled();
  const tap = async (button: Locator) => {
    const box = (await button.boundingBox())!;
    await ada.page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
  };

  await stopClock(ada);
  await scene.act(1, { type: "raise", to: 490 });
  await tap(ada.button("Call 490"));
  await scene.act(2, { type: "call" });
  await tap(controls(ada).getByRole("button", { name: "Call 490" }));
  await expectStillAdasTurn(ada, scene, (await scene.view()).board.length);
  expect((await scene.view()).to_call).toBe(490);
});

test("a typed bet survives a lost connection, and is gone by the next turn", async ({
  newPlayer,
  server,
}) => {
  const ada = await newPlayer("Ada");
  const scene = await beginPoker(ada, server, ["Bo"]);
  await scene.playOn((view, turn) => (turn === 0 ? undefined : checkOrCall(view)));
  await ada.page.goto(`/r/${scene.room}`);
  await ada.page.getByLabel("Amount").fill("135");
  await server.kill();
  await ada.expectText("Reconnecting…");
  await server.start();
  await ada.expectLive();
  await expect(ada.page.getByLabel("Amount")).toHaveValue("135");
  await ada.button("Raise to 135").click();
  await expect(controls(ada)).toBeHidden();
  await expect.poll(async () => (await scene.view()).turn).toBe(1);
  await scene.act(1, { type: "raise", to: 300 });
  await expect(ada.page.getByLabel("Amount")).toHaveValue("465");
});

test("the chime sounds after an interruption, with no new tap", async ({ newPlayer, server }) => {
  const ada = await newPlayer("Ada");
  const scene = await beginPoker(ada, server, ["Bo"]);
  await makeAdaBigBlind(scene);
  await ada.page.addInitScript(() => {
    const marks = () => document.body.dataset;
    Object.defineProperty(BaseAudioContext.prototype, "state", { get: () => marks().audio ?? "suspended" });
    AudioContext.prototype.resume = () => Promise.resolve(void (marks().audio = "running"));
    OscillatorNode.prototype.stop = () => void (marks().chimed = "yes");
  });
  await ada.page.goto(`/r/${scene.room}`);
  await ada.page.getByRole("log").click();
  const body = ada.page.locator("body");
  await expect(body).toHaveAttribute("data-audio", "running");
  await body.evaluate(({ dataset }) => (dataset.audio = "interrupted"));
  await scene.act(1, { type: "call" });
  await expect(body).toHaveAttribute("data-chimed");
});

test("a saved history has a type to which no phone adds an extension", async ({ newPlayer, server }) => {
  const ada = await newPlayer("Ada");
  const { room } = await beginPoker(ada, server, ["Bo"]);
  await ada.page.goto(`/r/${room}`);
  await ada.page.evaluate(() => {
    const create = URL.createObjectURL.bind(URL);
    URL.createObjectURL = (file) => ((document.body.dataset.saved = (file as Blob).type), create(file));
  });
  await ada.button("Table menu").click();
  await ada.button("Ledger and downloads").click();
  const [file] = await Promise.all([ada.page.waitForEvent("download"), ada.button("Hands (PHH)").click()]);
  expect(file.suggestedFilename()).toBe(`${room}-hands.phhs`);
  await expect(ada.page.locator("body")).toHaveAttribute("data-saved", "application/octet-stream");
});
