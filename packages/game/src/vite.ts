// Builds a game into the folder that `parlor serve --game` takes: the screen in `files`, and the rules beside it.
import { spawn, type ChildProcess } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { SourceMap, type SourceMapPayload } from "node:module";
import { relative, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { build, loadEnv, normalizePath, type Plugin, type ResolvedConfig, type Rollup } from "vite";
import { program } from "./program";

/** A build in one of these modes also starts a server, with these flags. */
const SERVERS: Record<string, string[]> = { development: ["--dev"], lan: ["--lan"] };
/** The folder of the catalogues, in the project and among the built files. */
const MESSAGES = "messages";
/** These are the oldest browsers that Parlor runs in. */
const BROWSERS = ["safari16.4", "chrome111", "firefox121"];

export function parlor({ rules = "src/rules.ts", outDir = "dist" } = {}): Plugin {
  let config: ResolvedConfig;
  let bundle: Rollup.OutputChunk;
  let server: ChildProcess | undefined;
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
      const catalogues = resolve(config.root, MESSAGES);
      for (const name of existsSync(catalogues) ? readdirSync(catalogues) : []) {
        const path = resolve(catalogues, name);
        if (!name.endsWith(".json")) continue;
        this.addWatchFile(path);
        this.emitFile({ type: "asset", fileName: `${MESSAGES}/${name}`, source: readFileSync(path) });
      }
      try {
        bundle = await bundleRules(config.root, rules, sources);
      } catch (error) {
        // The server cannot load this, and so the development page shows the message.
        const message = JSON.stringify(stripVTControlCharacters(String(error)));
        if (server && this.meta.watchMode)
          writeFileSync(resolve(config.root, outDir, "rules.js"), `throw ${message};`);
        throw error;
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
      if (!flags || server) return;
      server = serve([...flags, "--game", folder]).on("close", (status) => {
        if (status === 0 || !this.meta.watchMode) process.exit(status ?? 1);
        console.error("The server has stopped. It starts again when you save a file.");
        server = undefined;
      });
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

function serve(flags: string[]): ChildProcess {
  const server = spawn(program(), ["serve", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  server.stdout.on("data", (data: Buffer) => {
    const address = /listening on (\S+)/.exec(data.toString())?.[1];
    process.stdout.write(data);
    if (address && flags.includes("--dev")) console.log(`Open ${address}/dev`);
  });
  server.on("error", () =>
    console.error(`Cannot run ${program()}. Put its path in .env.local as PARLOR_BIN.`),
  );
  const stop = () => server.kill() && server.on("close", () => process.exit());
  process.on("SIGINT", stop).on("SIGTERM", stop);
  return server.on("close", () => process.off("SIGINT", stop).off("SIGTERM", stop));
}
