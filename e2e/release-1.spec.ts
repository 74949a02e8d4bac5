// What people built on the first release must keep working. See tests/fixtures/release-1/README.md.

import { spawn } from "node:child_process";
import { copyFileSync, cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Api } from "@parlor/client";
import { expect, test } from "./harness";
import { installJavaScriptClient, installPythonClient, playThroughCrash } from "./harness/bots";
import { playLiarsDice } from "./harness/liars-dice";
import { PYTHON, ROOT, run } from "./harness/run";
import { BINARY } from "./harness/server";
import { BUILD_TIMEOUT_MS, buildAndTestTutorial, playAndReplayTutorial } from "./harness/tutorial";

const RELEASE = join(ROOT, "tests/fixtures/release-1");
const example = (name: string) => join(RELEASE, "examples", name);

test("the released tutorial builds, passes its tests, and is played at its own table", async ({
  server,
  newPlayer,
  folder,
}) => {
  test.setTimeout(BUILD_TIMEOUT_MS);
  const project = join(folder, "tricks");
  cpSync(example("tutorial"), join(project, "src"), { recursive: true });
  const manifest = readFileSync(join(RELEASE, "tutorial-manifest.toml"), "utf8");
  writeFileSync(
    join(project, "Cargo.toml"),
    manifest.replace('"/path/to/parlor"', () => JSON.stringify(ROOT)),
  );
  copyFileSync(join(ROOT, "Cargo.lock"), join(project, "Cargo.lock"));

  await server.kill();
  server.binary = await buildAndTestTutorial(project);
  await server.start();
  await playAndReplayTutorial(newPlayer, /Tricks/);
});

for (const [script, install] of [
  ["bot.py", installPythonClient],
  ["bot.js", installJavaScriptClient],
] as const) {
  test(`the released ${script} plays on the released client`, async ({ server, folder }) => {
    // Packing writes into the source and needs the compiler, so it works on a copy with the checkout's tools.
    const source = join(folder, "release");
    cpSync(RELEASE, source, { recursive: true });
    symlinkSync(join(ROOT, "node_modules"), join(source, "node_modules"));
    await playThroughCrash(server, folder, await install(folder, source), example(script));
  });

  test(`the released ${script} plays on the current client`, async ({ server, folder }) => {
    await playThroughCrash(server, folder, await install(folder, ROOT), example(script));
  });
}

test("the released Liar's Dice service plays a game through Redis", async ({ server, newPlayer }) => {
  await playLiarsDice(server, newPlayer, example("liars_dice.py"));
});

test("the released Habitat keeper answers a question in a sealed room", async ({ server, folder }) => {
  await run(folder, BINARY, "habitat", "deal", "--players", "3", "--out", folder);
  const url = server.directUrl;
  const sessions = await Promise.all(["Ann", "Bob", "Cy"].map((name) => new Api({ url }).createGuest(name)));
  const players = sessions.map(({ token }) => new Api({ url, token }));
  const ann = players[0]!;
  const sealed = readFileSync(join(folder, "map.toml"), "utf8");
  const { id, invite } = await ann.createRoom({ game: "habitat", options: { sealed } });
  for (const player of players) await player.join(id, invite);
  await ann.start(id);
  async function play(player: Api, isWanted: (offer: { type: string; seat?: number }) => boolean) {
    const { seq, legal } = await player.room(id);
    await player.act(id, { id: String(seq), action: (legal as { type: string }[]).find(isWanted) });
  }
  for (const player of [...players, ...players]) await play(player, ({ type }) => type === "cube");
  await play(ann, ({ type, seat }) => type === "question" && seat === 1);
  const tokens = async () => ((await ann.room(id)).view as { tokens: unknown[] }).tokens;
  expect(await tokens()).toHaveLength(6);

  const env = { ...process.env, PARLOR_TOKEN: sessions[1]!.token };
  const flags = [example("habitat_keeper.py"), url, id, join(folder, "seat-1.toml")];
  await run(ROOT, PYTHON, "-c", "");
  const keeper = spawn(PYTHON, flags, { env, stdio: "inherit" });
  try {
    await expect.poll(tokens).toHaveLength(7);
  } finally {
    keeper.kill();
  }
});
