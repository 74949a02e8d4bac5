import { readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { expect, expectAccessible, type Player, test } from "./harness";
import { ROOT } from "./harness/run";

const open = ({ page }: Player, part: string) => page.getByRole("radio", { name: part }).check();
const list = ({ page }: Player, name: string) => page.getByRole("list", { name, exact: true });

async function inspect(player: Player) {
  await expectAccessible(player);
  expect(await player.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
}

test("the first admin runs the server from a phone", async ({ newPlayer, server }) => {
  const [ada, bo] = [await newPlayer("Ada"), await newPlayer("Bo")];
  const guest = await server.guest("Mallory <b>");
  await guest.createRoom({ game: "holdem" });

  await test.step("the printed link makes an account and an admin", async () => {
    await expect.poll(() => server.output).toContain("/admin#");
    await ada.page.goto(/\/admin#\w+/.exec(server.output)![0]);
    await ada.page.getByLabel("Name that others see").fill("Ada");
    await ada.page.getByLabel("Username").fill("ada");
    await ada.page.getByLabel("Password").fill("long enough");
    await inspect(ada);
    await ada.button("Sign up").click();
    await ada.expectText("Free on the disk");
    await expect(ada.page).toHaveURL(/\/admin$/);
    await ada.page.goto("/");
    await ada.button(/Ada/).click();
    await inspect(ada);
    await ada.page.getByRole("link", { name: "Admin" }).click();
    await ada.expectText("Free on the disk");
  });

  await test.step("a registration code, and its link", async () => {
    await ada.page.getByLabel("New code").fill("short");
    // The button may scroll to just where "Sign up" was tapped, and would then ignore a tap for a moment.
    await ada.page.getByLabel("New code").press("Enter");
    await ada.expectText("use 8 or more");
    await ada.page.getByLabel("New code").fill("friday at eight");
    await ada.page.getByLabel("New code").press("Enter");
    await bo.page.goto(await ada.page.getByLabel("Link with the code").inputValue());
    await inspect(ada);
    await bo.page.getByLabel("Your name").fill("Bo");
    await inspect(bo);
    await bo.button("Come in").click();
    await bo.expectText("Start a game");
    await bo.page.goto("/admin");
    await bo.page.getByLabel("Admin token").fill("a guess");
    await bo.button("Use the token").click();
    await bo.expectText("That is not this server’s admin token.");
    await inspect(bo);
  });

  await test.step("rooms and users", async () => {
    await open(ada, "Rooms");
    await expect(list(ada, "Rooms")).toContainText(/Texas hold.*Mallory <b>/s);
    await inspect(ada);
    await ada.confirm(/^Close room/, "Close the room");
    await ada.expectText("There are none.");
    await open(ada, "Users");
    await expect(list(ada, "Users").getByRole("listitem")).toHaveCount(3);
    await inspect(ada);
    await ada.page.getByLabel("Name, username or id").fill("mall");
    await ada.button("Find").click();
    await expect(list(ada, "Users").getByRole("listitem")).toHaveCount(1);
    await ada.button("Manage Mallory <b>").click();
    await inspect(ada);
    await ada.confirm("Ban");
    await expect(list(ada, "Users")).toContainText("Banned");
    await expect(guest.me()).rejects.toMatchObject({ code: "banned" });
  });

  await test.step("a zip of a project's folder is uploaded, and removed", async () => {
    await open(ada, "Games");
    const choose = (name: string, buffer: Buffer) =>
      ada.page.locator("input[type=file]").first().setInputFiles({ name, mimeType: "", buffer });
    await choose("broken.js", Buffer.from("export default {"));
    await ada.expectText("This game cannot be loaded");
    const rules = readFileSync(join(ROOT, "tests/scripts/coins.js"));
    await choose(
      "coins.zip",
      Buffer.from(zipSync({ "coins/dist/rules.js": rules, "coins/README.md": rules })),
    );
    await expect(list(ada, "Games")).toContainText("Coins");
    await inspect(ada);
    await ada.confirm("Remove Coins", "Remove");
    await ada.expectText("There are none yet.");
  });

  await test.step("backups and the log", async () => {
    await open(ada, "Backups");
    await ada.button("Back up now").click();
    const [file] = await Promise.all([ada.page.waitForEvent("download"), ada.button("Download").click()]);
    expect(readFileSync(await file.path(), "latin1")).toMatch(/^SQLite format 3/);
    await ada.page.getByLabel("How often").selectOption("Every day");
    await ada.button("Save the schedule").click();
    await expect(ada.page.getByText("No backups are made")).toBeHidden();
    await inspect(ada);
    await open(ada, "Log");
    await expect(list(ada, "Log")).toContainText(
      /every 24 h.*Download backup.*Remove game.*Ban\s+Mallory.*Make admin\s+@ada/s,
    );
    await inspect(ada);
  });
});

test("an invitation on localhost says that friends cannot open it", async ({ newPlayer, server }) => {
  const ada = await newPlayer("Ada", { baseURL: server.directUrl });
  await ada.makeRoom("Rock-paper-scissors");
  await ada.expectText(/Friends cannot open this link.*--lan.*--share/s);
  await inspect(ada);

  await server.kill();
  await server.start("--public-url", "http://friends.localhost");
  await expect(ada.page.getByLabel("Invitation link", { exact: true })).toHaveValue(
    /^http:..friends.localhost/,
  );
  await expect(ada.page.getByText("Friends cannot open this link")).toBeHidden();
});
