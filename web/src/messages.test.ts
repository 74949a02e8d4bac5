import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "svelte/compiler";
import { describe, expect, test } from "vitest";
import { LANGUAGE_NAMES } from "../languages";
import { REFUSALS } from "./app/server-refusals";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const catalogue = (folder: string, language: string) =>
  JSON.parse(read(`${folder}/messages/${language}.json`)) as Record<string, string>;
const filesIn = (folder: string, ending: RegExp) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
    .filter((path) => ending.test(path))
    .map((path) => join(folder, path));

/** The parameters that a message uses. A brace after a plural's category opens a text, not a parameter. */
const parameters = (text: string) => [
  ...new Set([...text.matchAll(/(?<!\b(?:one|two|few|other) )\{(\w+)[,}]/g)].map(([, name]) => name).sort()),
];

describe.each(["web", "games/werewolves"])("the catalogues of %s", (folder) => {
  const english = catalogue(folder, "en");

  test.each(Object.keys(LANGUAGE_NAMES).slice(1))("%s has every message, with its parameters", (language) => {
    const shape = (messages: Record<string, string>) =>
      Object.fromEntries(Object.entries(messages).map(([code, text]) => [code, text && parameters(text)]));
    expect(shape(catalogue(folder, language))).toEqual(shape(english));
  });
});

test("the app uses every message, and no other", () => {
  const source = [...filesIn("web/src", /(?<!test)\.(ts|svelte)$/), "web/index.html"].map(read).join();
  const used = new Set(
    [...source.matchAll(/(?<![\w/])m\.(\w+)\(|\{(page_\w+)\}/g)].map(([, code, page]) => code ?? page),
  );
  expect([...used].sort()).toEqual(Object.keys(catalogue("web", "en")).sort());
});

test("no template has words of its own", () => {
  const SAME_EVERYWHERE = /Parlor|&nbsp;|kr…/g;
  const READ_ALOUD = [
    "aria-label",
    "title",
    "alt",
    "placeholder",
    "label",
    "question",
    "verb",
    "note",
    "text",
  ];
  function wordsIn(part: unknown): string[] {
    if (!part || typeof part !== "object") return [];
    const node = part as { type: string; raw: string; name: string };
    if (node.type === "Text") return node.raw.replace(SAME_EVERYWHERE, "").match(/\p{L}{2,}/gu) ?? [];
    if (node.type === "StyleDirective" || (node.type === "Attribute" && !READ_ALOUD.includes(node.name)))
      return [];
    return Object.values(node).flatMap(wordsIn);
  }
  // The development page is for a game's author, as the manual is.
  const templates = ["web/src", "games/werewolves/src"]
    .flatMap((folder) => filesIn(folder, /\.svelte$/))
    .filter((path) => !path.includes("/dev/"));
  const found = templates.flatMap((path) =>
    wordsIn(parse(read(path), { modern: true }).fragment).map((word) => `${path}: ${word}`),
  );
  expect(templates.length).toBeGreaterThan(100);
  expect(found).toEqual([]);
});

test("every refusal of a room or a club has a wording, unless the app cannot cause it", () => {
  const ONLY_FOR_PROGRAMS = [
    "bad_action",
    "bad_input",
    "bad_options",
    "bad_role",
    "first_season",
    "no_such_bot",
    "no_such_seat",
    "not_a_screen",
    "own_seat",
    "shared_screen",
  ];
  const source = ["lobby", "club", "directory", "room"]
    .flatMap((name) => filesIn(`crates/${name}/src`, /\.rs$/))
    .map(read)
    .join();
  const codes = [...source.matchAll(/Rejection::\w+\(\s*"(\w+)"/g)].map(([, code = ""]) => code);
  expect([...new Set(codes)].filter((code) => !(code in REFUSALS)).sort()).toEqual(ONLY_FOR_PROGRAMS);
});
