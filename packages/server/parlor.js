#!/usr/bin/env node
// Runs this platform's binary.
import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";

const [folder, platform] = [import.meta.dirname, `${process.platform}-${process.arch}`];
const binary = join(folder, "bin", platform, process.platform === "win32" ? "parlor.exe" : "parlor");
if (!existsSync(binary)) {
  const others = readdirSync(join(folder, "bin")).join(", ");
  console.error(`This package has no Parlor for ${platform}, only for ${others}.`);
  process.exit(1);
}

// `parlor new` makes a project depend on this package. An unpublished one can only be named by its folder.
/** @type {{ private?: boolean, version: string }} */
const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const PARLOR_NPM_PACKAGE = manifest.private ? `file:${folder}` : `^${manifest.version}`;

const child = spawn(binary, process.argv.slice(2), {
  stdio: "inherit",
  env: { ...process.env, PARLOR_NPM_PACKAGE },
});
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]))
  process.on(signal, () => child.kill(signal));
child.on("error", ({ message }) => {
  console.error(`Cannot run ${binary}: ${message}`);
  process.exit(1);
});
child.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
