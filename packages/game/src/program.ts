import { existsSync } from "node:fs";
import { resolve } from "node:path";

/** The program `parlor`: the one that `PARLOR_BIN` names, or the project's own, or else the one on the PATH. */
export function program(): string {
  const name = process.platform === "win32" ? "parlor.exe" : "parlor";
  const own = resolve("node_modules/@parlor/server/bin", `${process.platform}-${process.arch}`, name);
  return process.env["PARLOR_BIN"] ?? (existsSync(own) ? own : "parlor");
}
