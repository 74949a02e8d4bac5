// Builds a game into the folder that `parlor serve --game` takes: the screen in `files`, and the rules beside it.
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { SourceMap, type SourceMapPayload } from "node:module";
import { relative, resolve } from "node:path";
import { build, loadEnv, normalizePath, type Plugin, type ResolvedConfig, type Rollup } from "vite";

/** A build in one of these modes also starts a server, with these flags. */
const SERVERS: Record<string, string[]> = { development: ["--dev"], lan: ["--lan"] };
/** These are the oldest browsers that Parlor runs in. */
const BROWSERS = ["safari16.4", "chrome111", "firefox121"];

export function parlor({ rules = "src/rules.ts", outDir = "dist" } = {}): Plugin {
  let config: ResolvedConfig;
  let bundle: Rollup.OutputChunk;
  let isServing = false;
  const sources = new Set<string>();

  return {
    name: "parlor",
    config({ root = "." }, { mode }) {
      const { PARLOR_BIN } = loadEnv(mode, root, "PARLOR_BIN");
      if (PARLOR_BIN) process.env["PARLOR_BIN"] = PARLOR_BIN;
      return { base: "./", build: { outDir: `${outDir}/files`, emptyOutDir: true, target: BROWSERS } };
    },
    configResolved: (resolved) => void (config = resolved),
    async buildStart() {
      if (config.command !== "build") return;
      try {
        bundle = await bundleRules(config.root, rules, sources);
      } finally {
        sources.forEach((source) => this.addWatchFile(source));
      }
    },
    writeBundle() {
      const folder = resolve(config.root, outDir);
      writeFileSync(`${folder}/rules.lines.json`, JSON.stringify(linesOf(bundle, config.root)));
      // A server in development mode loads the folder again when this is written, so it comes last.
      writeFileSync(`${folder}/rules.js`, bundle.code);
      const flags = SERVERS[config.mode];
      if (flags && !isServing) serve([...flags, "--game", folder]);
      isServing = true;
    },
  };
}

/** Adds each file that it reads to `sources`, also when the build fails. */
async function bundleRules(root: string, entry: string, sources: Set<string>): Promise<Rollup.OutputChunk> {
  sources.add(resolve(root, entry));
  const [{ output }] = (await build({
    root,
    configFile: false,
    logLevel: "warn",
    define: { "process.env.NODE_ENV": '"production"' },
    plugins: [{ name: "sources", load: (id) => void (/\0|node_modules/.test(id) || sources.add(id)) }],
    build: {
      ...{ write: false, minify: false, sourcemap: "hidden", target: "es2022" },
      lib: { entry, formats: ["es"], fileName: "rules" },
      rollupOptions: { output: { inlineDynamicImports: true } },
    },
  })) as [Rollup.RollupOutput];
  return output[0];
}

/** For each line of the bundle, the author's own file and line, so that a fault can name them. */
function linesOf({ code, map }: Rollup.OutputChunk, root: string): (string | null)[] {
  const lookup = new SourceMap(JSON.parse(map?.toString() ?? "{}") as SourceMapPayload);
  return code.split("\n").map((text, line) => {
    const entry = lookup.findEntry(line, Math.max(0, text.search(/\S/)));
    if (!("originalSource" in entry) || !entry.originalSource) return null;
    const file = normalizePath(relative(root, resolve(root, "dist", entry.originalSource)));
    return /^(\.\.|parlor)\/|node_modules/.test(file) ? null : `${file}:${entry.originalLine + 1}`;
  });
}

function serve(flags: string[]): void {
  const program = process.env["PARLOR_BIN"] ?? "parlor";
  const server = spawn(program, ["serve", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  server.stdout.on("data", (data: Buffer) => {
    const address = /listening on (\S+)/.exec(data.toString())?.[1];
    process.stdout.write(data);
    if (address && flags.includes("--dev")) console.log(`Open ${address}/dev`);
  });
  server.on("error", () => console.error(`Cannot run ${program}. Put its path in .env.local as PARLOR_BIN.`));
  server.on("close", (status) => process.exit(status ?? 1));
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => server.kill(signal));
}
