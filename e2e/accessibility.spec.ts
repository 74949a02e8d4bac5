import { DESKTOP, expect, expectAccessible, PHONE, test, type Player } from "./harness";

const LOOKS = {
  "a light phone": { ...PHONE, colorScheme: "light" },
  "a dark desktop": { ...DESKTOP, colorScheme: "dark" },
} as const;

for (const [look, device] of Object.entries(LOOKS)) {
  test(`every screen passes axe-core and fits on ${look}`, async ({ newPlayer }) => {
    const [ada, bo] = [await newPlayer("Ada", device), await newPlayer("Bo", device)];
    async function inspect(player: Player, text: string) {
      await player.expectText(text);
      await expectAccessible(player);
      expect(await player.page.evaluate(() => document.documentElement.scrollWidth)).toBe(
        device.viewport.width,
      );
    }

    const link = await ada.makeRoom("Rock-paper-scissors", async (form) => {
      await form.getByLabel("Anyone").check();
      await inspect(ada, "Rounds");
    });
    await inspect(ada, "Invite your friends");
    await bo.page.goto("/");
    await inspect(bo, "Open to everyone");
    await bo.button("Log in").click();
    await inspect(bo, "Username");
    await bo.page.goto("/r/nowhere");
    await inspect(bo, "No such room");
    await bo.page.goto(link);
    await inspect(bo, "Ada invites you");
    await bo.join(link);
    await ada.start();
    await inspect(bo, "Make your throw");
    await (await ada.api()).say(ada.room, "Good luck");
    await bo.button(/^Chat/).click();
    await inspect(bo, "Good luck");
    await ada.button("People").click();
    await inspect(ada, "End game");
    await ada.confirm("End game");
    await ada.page.reload();
    await inspect(ada, "Play again");
  });
}

test("the theme follows the system until it is switched", async ({ newPlayer }) => {
  const ada = await newPlayer("Ada", { colorScheme: "dark" });
  await ada.page.goto("/");
  await expect(ada.page.locator("html")).toHaveCSS("color-scheme", "dark");
  await ada.button("Dark theme").click();
  await ada.page.reload();
  await expect(ada.button("Dark theme")).toHaveAttribute("aria-pressed", "false");
  await expect(ada.page.locator("html")).toHaveCSS("color-scheme", "light");
});
