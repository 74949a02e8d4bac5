import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Api } from "@parlor/client";
import { expect, test, type Server } from "./harness";
import { ROOT, run } from "./harness/run";

let folder: string;
test.beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), "parlor-client-"))));
test.afterEach(() => rmSync(folder, { recursive: true, force: true }));

const built = (ending: string) =>
  join(folder, readdirSync(folder).find((name) => name.endsWith(ending)) ?? "");

test("the Python bot, installed from its wheel, finishes a game through a crash", async ({ server }) => {
  const [tools, python] = [join(ROOT, "scripts/python"), join(folder, "venv/bin/python")];
  await run(folder, tools, "-m", "pip", "wheel", "--no-deps", join(ROOT, "clients/python"));
  await run(folder, tools, "-m", "venv", "--without-pip", "venv");
  await run(folder, tools, "-m", "pip", "--python", python, "install", "--no-compile", built(".whl"));
  expect(readFileSync(built(".whl")).includes("parlor_client/py.typed")).toBe(true);
  await run(folder, python, join(ROOT, "clients/python/tests/test_retries.py"));
  copyFileSync(join(ROOT, "examples/bot.py"), join(folder, "bot.py"));
  await playThroughCrash(server, python, "bot.py");
  expectInReadme("python", "bot.py");
});

test("the JavaScript bot, installed from its package, finishes a game through a crash", async ({
  server,
}) => {
  await run(ROOT, "npm", "pack", "--workspace", "@parlor/client", "--pack-destination", folder);
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  await run(folder, "npm", "install", "--prefer-offline", "--no-audit", built(".tgz"));
  const typed = `import { Api, type User } from "@parlor/client";
    export const me: User = await new Api({ url: "" }).me();
    // @ts-expect-error The declarations know that a name is text.
    new Api({ url: "" }).createGuest(7);`;
  writeFileSync(join(folder, "typed.ts"), typed);
  await run(
    folder,
    join(ROOT, "node_modules/.bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "typed.ts",
  );
  copyFileSync(join(ROOT, "examples/bot.js"), join(folder, "bot.js"));
  await playThroughCrash(server, process.execPath, "bot.js");
  expectInReadme("typescript", "bot.js");
});

async function playThroughCrash(server: Server, program: string, script: string) {
  const url = server.directUrl;
  const spectator = new Api({ url, token: (await new Api({ url }).createGuest("Spectator")).token });
  const bot = spawn(program, [script, url], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const ended = once(bot, "close");
    let said = "";
    bot.stdout.on("data", (chunk: Buffer) => (said += chunk.toString()));
    await expect.poll(() => said).toMatch(/Watch at .*\n/);
    const [, room = "", invite] = /\/r\/(.*)#(.*)/.exec(said) ?? [];
    await spectator.watch(room, invite);
    const view = async () => (await spectator.room(room)).view as { round: number; scores: number[] };
    await expect.poll(async () => (await view()).round, { intervals: [50] }).toBeGreaterThan(1);
    await server.kill();
    expect(said).not.toContain("Scores");
    await server.start();

    expect(await ended).toEqual([0, null]);
    expect((await spectator.room(room)).lobby.ending).toBe("played_out");
    expect(await view()).toMatchObject({ forfeited: null });
    expect(said).toContain(`Scores: ${(await view()).scores.join(" ")}\n`);
  } finally {
    bot.kill();
  }
}

function expectInReadme(client: string, script: string) {
  const code = readFileSync(join(ROOT, "examples", script), "utf8").replace(/^.*\n+/, "");
  expect(readFileSync(join(ROOT, "clients", client, "README.md"), "utf8")).toContain(code);
}
