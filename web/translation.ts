// The app is built once for each language, so that a player downloads only their own.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { paraglideVitePlugin } from "@inlang/paraglide-js";
import { build, normalizePath, type Plugin, type PluginOption } from "vite";
import { LANGUAGE_NAMES } from "./languages";

const WEB = fileURLToPath(new URL(".", import.meta.url));

const ICU_PLUGIN = fileURLToPath(import.meta.resolve("@inlang/plugin-icu1"));

export function translation(language: string, isBuild: boolean): PluginOption[] {
  // A test gives another folder, for its pseudo-locale.
  const catalogue = join(process.env["PARLOR_MESSAGES"] ?? join(WEB, "messages"), `${language}.json`);
  const messages = JSON.parse(readFileSync(catalogue, "utf8")) as Record<string, string>;
  const folder = join(WEB, "generated", language);
  const outdir = join(folder, isBuild ? "compiled" : "served");
  const page: Plugin = {
    name: "page-in-language",
    enforce: "post",
    config: () => ({
      resolve: {
        alias: { "#messages": join(outdir, "messages.js"), "#runtime": join(outdir, "runtime.js") },
      },
    }),
    // The language never changes within a build, so none of Paraglide's code for choosing it is needed.
    load: (id) =>
      id === normalizePath(join(outdir, "runtime.js"))
        ? `export const baseLocale = "${language}", experimentalStaticLocale = baseLocale, getLocale = () => baseLocale;`
        : undefined,
    // Rollup looks for each name in every `export *`, which takes 15 s for all the messages.
    transform: (code, id) =>
      id === normalizePath(join(outdir, "messages/_index.js"))
        ? code.replace(/export \* from '\.\/(\w+)\.js'/g, "export { $1 } from './$1.js'")
        : undefined,
    transformIndexHtml: (html) =>
      html
        .replace('lang="en"', `lang="${language}"`)
        .replace(/\{(page_\w+)\}/g, (_, code: string) => messages[code]!),
    generateBundle(_, bundle) {
      if (language !== "en") bundle["index.html"]!.fileName = `index.${language}.html`;
    },
  };
  const compiler = paraglideVitePlugin({
    project: writeProject(folder, language, catalogue),
    outdir,
    experimentalStaticLocale: JSON.stringify(language),

    isServer: "false",
    // With a module for each message, a message goes only into the download that uses it. One module loads faster.
    outputStructure: isBuild ? "message-modules" : "locale-modules",
    emitTsDeclarations: true,
    emitReadme: false,
  });
  return [compiler, page];
}

/** Paraglide puts every language of a project in the bundle, so each language is a project of its own. */
function writeProject(folder: string, language: string, catalogue: string): string {
  const [project, near] = [
    join(folder, "project.inlang"),
    (path: string) => normalizePath(relative(folder, path)),
  ];
  const settings = {
    baseLocale: language,
    locales: [language],
    modules: [near(ICU_PLUGIN)],
    "plugin.inlang.icu-messageformat-1": { pathPattern: `${near(dirname(catalogue))}/{locale}.json` },
  };
  mkdirSync(project, { recursive: true });
  writeFileSync(join(project, "settings.json"), JSON.stringify(settings));
  return project;
}

/** After the English build, builds each other language into the same folder. */
export const otherLanguages: Plugin = {
  name: "other-languages",
  async writeBundle({ dir }) {
    for (const mode of Object.keys(LANGUAGE_NAMES).filter((language) => language !== "en"))
      await build({
        root: WEB,
        mode,
        logLevel: "warn",
        build: { outDir: dir, emptyOutDir: false, copyPublicDir: false },
      });
  },
};
