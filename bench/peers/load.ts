import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

// The peers are installed only for a benchmark, so their types are not there when the project's are checked.
export const load: (name: string) => unknown = createRequire(import.meta.url);

/** Running TypeScript directly would add Node's type stripper to a peer's memory. Gives the first file's path. */
export function asJavaScript(...names: [string, ...string[]]): string {
  const { stripTypeScriptTypes } = load("node:module") as { stripTypeScriptTypes: (code: string) => string };
  const folder = join(import.meta.dirname, "dist");
  mkdirSync(folder, { recursive: true });
  for (const name of names) {
    const code = stripTypeScriptTypes(readFileSync(join(import.meta.dirname, `${name}.ts`), "utf8"));
    writeFileSync(join(folder, `${name}.js`), code.replaceAll('.ts";', '.js";'));
  }
  return join(folder, `${names[0]}.js`);
}
