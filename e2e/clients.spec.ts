import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./harness";
import { fileEndingIn, installJavaScriptClient, installPythonClient, playThroughCrash } from "./harness/bots";
import { ROOT, run } from "./harness/run";

test("the Python bot, installed from its wheel, finishes a game through a crash", async ({
  server,
  folder,
}) => {
  const python = await installPythonClient(folder, ROOT);
  expect(readFileSync(fileEndingIn(folder, ".whl")).includes("parlor_client/py.typed")).toBe(true);
  await run(folder, python, "-B", "-m", "unittest", "discover", join(ROOT, "clients/python/tests"));
  await playThroughCrash(server, folder, python, join(ROOT, "examples/bot.py"));
  expectInReadme("python", "bot.py");
});

test("the JavaScript bot, installed from its package, finishes a game through a crash", async ({
  server,
  folder,
}) => {
  const node = await installJavaScriptClient(folder, ROOT);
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
  await playThroughCrash(server, folder, node, join(ROOT, "examples/bot.js"));
  expectInReadme("typescript", "bot.js");
});

function expectInReadme(client: string, script: string) {
  const code = readFileSync(join(ROOT, "examples", script), "utf8").replace(/^.*\n+/, "");
  expect(readFileSync(join(ROOT, "clients", client, "README.md"), "utf8")).toContain(code);
}
