import { expect, type Player, test } from "./harness";
import { beginPoker, checkOrCall, controls, dealWithStacks, shove } from "./harness/holdem";

const SCREENS = [
  [640, 360],
  [667, 331],
  [360, 520],
  [360, 640],
  [390, 844],
  [844, 390],
  [1280, 800],
] as const;
const OTHERS = ["Bo", "Cy", "Dee", "Bartholomew the Third", "Flo", "Gus", "Hal", "Ivy", "Maximiliana-Jo (2)"];

/** Runs in the page. Lists the text under 11 px, and each stack, bet or caption that is covered or off screen. */
function findFaults(): string[] {
  const all = (selector: string) =>
    [...document.querySelectorAll(`.holdem :is(${selector})`)].filter((it) => it.checkVisibility());
  const name = (element: Element) => element.getAttribute("aria-label") ?? element.textContent.trim();
  const faults: string[] = [];

  const table = document.querySelector<HTMLElement>(".holdem .table")!;
  for (const element of all("*")) {
    if (![...element.childNodes].some((node) => node instanceof Text && node.data.trim())) continue;
    const onCard = element instanceof SVGGraphicsElement ? element.getScreenCTM()?.d : undefined;
    const scale = onCard ?? (table.contains(element) ? Number(getComputedStyle(table).scale) : 1);
    const size = parseFloat(getComputedStyle(element).fontSize) * scale;
    if (size < 10.99) faults.push(`"${name(element)}" is ${size.toFixed(1)} px`);
  }

  const covers = all(
    ".plate, .card, .badge, .count, .bet, .pot, .caption, .slot, .dealer, .corner button, .dock",
  );
  for (const element of all(".chips, .bet, .pot, .caption, .suffix:not(:empty)")) {
    const box = element.getBoundingClientRect();
    if (box.left < 0 || box.right > innerWidth || box.bottom > innerHeight)
      faults.push(`"${name(element)}" is off screen`);
    for (const cover of covers) {
      const isOwnCard = cover.matches(".card") && cover.closest(".seat")?.contains(element);
      if (cover.contains(element) || isOwnCard) continue;
      const other = cover.getBoundingClientRect();
      const width = Math.min(box.right, other.right) - Math.max(box.left, other.left);
      const height = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
      if (width > 2 && height > 2)
        faults.push(`${cover.classList.value} "${name(cover)}" covers "${name(element)}"`);
    }
  }
  return faults;
}

async function expectLegible({ page }: Player, moment: string): Promise<void> {
  for (const [width, height] of SCREENS) {
    await page.setViewportSize({ width, height });
    // The table measures the available space in one frame, and is drawn again in the next.
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    expect.soft(await page.evaluate(findFaults), `${moment} at ${width}×${height}`).toEqual([]);
  }
}

test("ten seats are legible on short screens, with bets, a request and side pots", async ({
  newPlayer,
  server,
}) => {
  const ada = await newPlayer("Ada");
  const scene = await beginPoker(ada, server, OTHERS, { approvals: true, stack: 5000, max_stack: 9000 });
  await dealWithStacks(scene, [5000, 3100, 3200, 3300, 3400, 3500, 3600, 3700, 3800, 3900]);
  await scene.act(0, { type: "resume" });
  // Everyone raises, until all ten have a bet out and it is Ada's turn.
  await scene.playOn(({ seats }, turn) => {
    const bets = seats.map((it) => it?.bet ?? 0);
    return turn === 0 && Math.min(...bets) > 10 ? undefined : { type: "raise", to: Math.max(...bets) + 120 };
  });
  await ada.page.goto(`/r/${scene.room}`);
  await expect(controls(ada)).toBeVisible();
  await expectLegible(ada, "betting");

  await scene.act(1, { type: "top_up", amount: 500 });
  await expect(ada.button("Approve")).toBeVisible();
  await expectLegible(ada, "request");
  await ada.button("Decline").click();

  await scene.act(0, { type: "pause" });
  await scene.playOn(shove);
  await expect(ada.page.locator(".result").first()).toBeVisible();
  await expectLegible(ada, "showdown");
});

test("two boards of Omaha hi/lo are legible, with amounts in cents", async ({ newPlayer, server }) => {
  const ada = await newPlayer("Ada");
  const scene = await beginPoker(ada, server, OTHERS.slice(0, 7), {
    ...{ variant: "pot_limit_omaha_hi_lo", unit: { symbol: "€", decimals: 2 }, big_blind: 50 },
    bomb_pot: { ante: 100, every: 0, double_board: true },
  });
  await scene.act(0, { type: "call_bomb_pot", on: true });
  await scene.playOn(() => ({ type: "fold" }));
  await expect.poll(async () => (await scene.view()).double_board).toBe(true);
  await scene.playOn((view, turn) =>
    turn === 0 ? undefined : view.to_call ? { type: "call" } : { type: "raise", to: 775 },
  );
  await ada.page.goto(`/r/${scene.room}`);
  await expect(controls(ada)).toBeVisible();
  await expectLegible(ada, "betting");

  await scene.act(0, { type: "pause" });
  await scene.playOn(checkOrCall);
  await expect(ada.page.locator(".result").first()).toBeVisible();
  await expectLegible(ada, "showdown");
});
