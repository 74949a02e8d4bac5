// Installs the client libraries as their users do, and runs the example bots on them.
// `source` is a folder with `clients` and `examples` in it: the checkout, or a copy of a release.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect } from "@playwright/test";
import { PYTHON, run } from "./run";
import type { Server } from "./server";

export const fileEndingIn = (folder: string, ending: string) =>
  join(folder, readdirSync(folder).find((name) => name.endsWith(ending)) ?? "");

/** Builds the wheel and installs it in a new virtual environment. Returns that environment's Python. */
export async function installPythonClient(folder: string, source: string): Promise<string> {
  const python = join(folder, "venv/bin/python");
  await run(folder, PYTHON, "-m", "pip", "wheel", "--no-deps", join(source, "clients/python"));
  await run(folder, PYTHON, "-m", "venv", "--without-pip", "venv");
  const wheel = fileEndingIn(folder, ".whl");
  await run(folder, PYTHON, "-m", "pip", "--python", python, "install", "--no-compile", wheel);
  return python;
}

/** Packs the client and installs it in `folder`. Returns the path of Node. */
export async function installJavaScriptClient(folder: string, source: string): Promise<string> {
  await run(join(source, "clients/typescript"), "npm", "pack", "--pack-destination", folder);
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  await run(folder, "npm", "install", "--prefer-offline", "--no-audit", fileEndingIn(folder, ".tgz"));
  return process.execPath;
}

/** Runs a copy of the bot `script` in `folder`, and kills and restarts the server in the middle of its game. */
export async function playThroughCrash(server: Server, folder: string, program: string, script: string) {
  copyFileSync(script, join(folder, basename(script)));
  const spectator = await server.guest("Spectator");
  const bot = spawn(program, [basename(script), server.directUrl], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const ended = once(bot, "close");
    let output = "";
    bot.stdout.on("data", (chunk: Buffer) => (output += chunk.toString()));
    await expect.poll(() => output).toMatch(/Watch at .*\n/);
    const [, room = "", invite] = /\/r\/(.*)#(.*)/.exec(output) ?? [];
    await spectator.watch(room, invite);
    const view = async () => (await spectator.room(room)).view as { round: number; scores: number[] };
    await expect.poll(async () => (await view()).round, { intervals: [50] }).toBeGreaterThan(1);
    await server.kill();
    expect(output).not.toContain("Scores");
    await server.start();

    expect(await ended).toEqual([0, null]);
    expect((await spectator.room(room)).lobby.ending).toBe("played_out");
    expect(await view()).toMatchObject({ forfeited: null });
    expect(output).toContain(`Scores: ${(await view()).scores.join(" ")}\n`);
  } finally {
    bot.kill();
  }
}
