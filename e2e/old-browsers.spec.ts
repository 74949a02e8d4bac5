import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./harness";
import { ROOT } from "./harness/run";

const MISSING_FEATURES = {
  "AbortSignal.timeout": "delete AbortSignal.timeout",
  toReversed: "delete Array.prototype.toReversed",
  "container queries": "CSS.supports = (condition) => !condition.includes('container')",
  ":has()": "CSS.supports = (condition) => !condition.includes(':has')",
};

test("a browser that lacks something is told that it is too old, and the app does not start", async ({
  newPlayer,
}) => {
  const link = await (await newPlayer("Ada")).makeRoom("Habitat");
  for (const [lack, script] of Object.entries(MISSING_FEATURES)) {
    const player = await newPlayer(lack);
    await player.page.addInitScript(script);
    await player.page.goto(link, { waitUntil: "networkidle" });
    await expect(player.page.getByRole("heading"), lack).toHaveText(["This browser is too old for Parlor"]);
    await expect(player.page.locator("body > :not(noscript)"), lack).toHaveCount(1);
  }
});

test("a browser that cannot run the app at all is told the versions of the build and the manual", async ({
  newPlayer,
}) => {
  const player = await newPlayer("Ada");
  await player.page.addInitScript("delete window.AbortSignal; delete window.CSS");
  await player.page.route("**/assets/*.js", (route) => route.abort());
  await player.page.goto("/");
  await player.expectText("This browser is too old");
  const versions = (await player.page.getByRole("main").innerText()).match(/[A-Za-z]+ \d+(\.\d)?/g) ?? [];
  expect(versions).toHaveLength(4);
  const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
  for (const version of versions) {
    expect(read("docs/browsers.md")).toContain(version);
    expect(read("web/vite.config.ts")).toContain(`"${version.toLowerCase().replace(" ", "")}"`);
  }
});
