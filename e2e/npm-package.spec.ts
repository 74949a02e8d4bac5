import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "./harness";
import { startPebble } from "./harness/pebble";
import { ROOT } from "./harness/run";
import { BINARY } from "./harness/server";

test("the npm package needs no Rust: it makes a game, serves HTTPS, and plays an upload in two languages", async ({
  folder,
  newPlayer,
}) => {
  test.setTimeout(300_000);
  const PATH = process.env
    .PATH!.split(delimiter)
    .filter((place) => !existsSync(join(place, "cargo")))
    .join(delimiter);
  const [home, project] = [join(folder, "home"), join(folder, "home", "guess")];
  const shell = (cwd: string, command: string, env: object = { PATH, PARLOR_BIN: undefined }) =>
    execFileSync("sh", ["-c", command], { cwd, env: { ...process.env, ...env }, encoding: "utf8" }).trim();

  await test.step("it is installed from its file, and a project that it makes depends on it", () => {
    const packed = shell(ROOT, `scripts/package-npm '${folder}'`, { PARLOR: BINARY });
    mkdirSync(home);
    shell(home, `! command -v cargo && npm install --no-audit --no-fund '${packed}'`);
    const installed = join(home, "node_modules/@parlor/server");
    expect(readFileSync(join(installed, "README.md"), "utf8")).toContain("npx parlor serve");
    expect(existsSync(join(installed, "docs/typescript.md"))).toBe(true);
    shell(home, "npx --no parlor new guess --typescript");
    expect(readFileSync(join(project, "package.json"), "utf8")).toContain('"@parlor/server": "file:');
    expect(existsSync(join(project, ".env.local"))).toBe(false);
    shell(project, "npm install --no-audit --no-fund");
  });

  await test.step("the game gets the catalogues that the manual shows", () => {
    const manual = readFileSync(join(ROOT, "docs/languages.md"), "utf8");
    mkdirSync(join(project, "messages"));
    for (const [, path = "", text = ""] of manual.matchAll(/`(\S+)`:\n\n```json\n(.*?)```/gs))
      writeFileSync(join(project, path), text);
    const edit = (path: string, change: (text: string) => string) =>
      writeFileSync(join(project, path), change(readFileSync(join(project, path), "utf8")));
    edit(
      "src/rules.ts",
      (rules) =>
        /^import messages.*\n/m.exec(manual)![0] +
        rules
          .replace("  id:", "  messages, id:")
          .replace("narrate, ", "narrate, say, ")
          .replace(/narrate\(.*/, /^narrate\(.*/m.exec(manual)![0]),
    );
    edit("src/screen.ts", (screen) =>
      screen.replace("status })", "status, say })").replace('"Your guess"', 'say("your_guess")'),
    );
    shell(project, "npm test");
  });

  const pebble = await startPebble(folder);
  const flags = ["--no", "parlor", "serve", "--listen=127.0.0.1:0", ...pebble.flags];
  const server = spawn("npx", flags, {
    cwd: home,
    env: { ...process.env, ...pebble.env, PATH },
    detached: true,
  });
  let said = "";
  for (const stream of [server.stdout, server.stderr])
    stream.on("data", (data: Buffer) => (said += data.toString()));
  const closed = once(server, "close");
  try {
    await expect.poll(() => said, { timeout: 60_000 }).toContain("got a certificate");
    const [link, baseURL] = /(https:\S+)\/admin#\w+/.exec(said)!;
    // The browser cannot be given Pebble's root, so the test checks who issued the certificate.
    const ada = await newPlayer("Ada", { baseURL, ignoreHTTPSErrors: true });
    const bo = await newPlayer("Bo", { baseURL, locale: "de", ignoreHTTPSErrors: true });
    expect((await (await ada.page.goto(link))!.securityDetails())!.issuer).toContain("Pebble");
    await ada.page.getByLabel("Name that others see").fill("Ada");
    await ada.page.getByLabel("Username").fill("ada");
    await ada.page.getByLabel("Password").fill("long enough");
    await ada.button("Sign up").click();
    await ada.page.getByRole("radio", { name: "Games" }).check();
    await ada.page.locator("input[webkitdirectory]").setInputFiles(join(project, "dist"));
    await ada.expectText("Guess is ready to play.");

    await ada.page.getByRole("link", { name: "Parlor" }).click();
    await ada.button(/^Guess/).click();
    await ada.button("Make the room").click();
    await bo.page.goto(await ada.page.getByLabel("Invitation link").inputValue());
    await expect(bo.page.getByRole("heading", { name: "Zahlenraten" })).toBeVisible();
    await bo.page.getByLabel("Dein Name").fill("Bo");
    await bo.button("Platz nehmen").click();
    await ada.start();
    const screens = [ada, bo].map(({ page }) => page.frameLocator("iframe"));
    await expect(async () => {
      for (const screen of screens)
        for (const button of (await screen.locator("button:enabled").all()).slice(0, 1))
          await button.click({ timeout: 1000 });
      expect(bo.updates.at(-1)?.status).toBe("finished");
    }).toPass({ intervals: [100], timeout: 60_000 });
    await expect(screens[0]!.getByRole("listitem").last()).toHaveText(/^(Ada|Bo) guesses \d+\.$/);
    await expect(screens[1]!.getByRole("listitem").last()).toHaveText(/^(Ada|Bo) rät \d+\.$/);
    await expect(ada.button("Play again")).toBeVisible();
    await expect(bo.button("Noch mal")).toBeVisible();
    for (const { page } of [ada, bo]) await page.close();
  } finally {
    pebble.stop();
    // This is what Ctrl+C does.
    process.kill(-server.pid!, "SIGINT");
    await closed;
  }
});
