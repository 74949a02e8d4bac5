import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "./harness";
import { startPebble } from "./harness/pebble";
import { ROOT } from "./harness/run";
import { BINARY } from "./harness/server";

test("the npm package needs no Rust: it makes a game, serves HTTPS, and plays an upload", async ({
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
    shell(home, "npx --no parlor new guess --typescript");
    expect(readFileSync(join(project, "package.json"), "utf8")).toContain('"@parlor/server": "file:');
    expect(existsSync(join(project, ".env.local"))).toBe(false);
    shell(project, "npm install --no-audit --no-fund && npm test");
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
    const bo = await newPlayer("Bo", { baseURL, ignoreHTTPSErrors: true });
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
    await bo.join(await ada.page.getByLabel("Invitation link").inputValue());
    await ada.start();
    const screens = [ada, bo].map(({ page }) => page.frameLocator("iframe"));
    await expect(async () => {
      for (const screen of screens)
        for (const button of (await screen.locator("button:enabled").all()).slice(0, 1))
          await button.click({ timeout: 1000 });
      expect(bo.updates.at(-1)?.status).toBe("finished");
    }).toPass({ intervals: [100], timeout: 60_000 });
    for (const player of [ada, bo]) await expect(player.button("Play again")).toBeVisible();
    for (const { page } of [ada, bo]) await page.close();
  } finally {
    pebble.stop();
    // This is what Ctrl+C does.
    process.kill(-server.pid!, "SIGINT");
    await closed;
  }
});
