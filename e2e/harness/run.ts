import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PYTHON = `${ROOT}scripts/python`;

/** Runs a program to its end, and gives its output. It rejects, with that output, if the program fails. */
export function run(cwd: string, program: string, ...flags: string[]): Promise<string> {
  return new Promise((resolve, reject) =>
    execFile(program, flags, { cwd }, (error, stdout) =>
      error ? reject(new Error(error.message + stdout)) : resolve(stdout),
    ),
  );
}
