import type { GameSummary, Phrase } from "@parlor/client";
import { SvelteMap } from "svelte/reactivity";
import { m } from "#messages";
import { LANGUAGE } from "./language";

/** A version of a game in JavaScript, from its summary or from a room. */
type Script = Pick<GameSummary, "version" | "languages">;

export interface GameWords {
  language: string;
  messages: Record<string, string>;
  format: (code: string, params?: Phrase["params"]) => string | undefined;
}

const RETRY_MS = 3000;
const NONE: GameWords = { language: "en", messages: {}, format: () => undefined };

const loaded = new SvelteMap<string, GameWords>();
// eslint-disable-next-line svelte/prefer-svelte-reactivity -- It is changed while a page is being drawn.
const requested = new Set<string>();

/** A script's catalogue in the player's language, or else in English. It is undefined until it has been fetched. */
export function wordsOf({ version, languages = [] }: Script): GameWords | undefined {
  if (!version || languages.length === 0) return NONE;
  if (!requested.has(version)) void load(version, languages.includes(LANGUAGE) ? LANGUAGE : "en");
  requested.add(version);
  return loaded.get(version);
}

/** A message of a script in the player's language. It is undefined where the server's English must do. */
export function translate(script: Script, phrase?: Partial<Phrase>): string | undefined {
  if (phrase?.code === "parlor.left") return m.name_has_left({ name: phrase.params?.["name"] ?? "" });
  if (!phrase?.code || LANGUAGE === "en" || !script.languages?.includes(LANGUAGE)) return undefined;
  return wordsOf(script)?.format(phrase.code, phrase.params);
}

export function translatedSummary(game: GameSummary): GameSummary {
  const word = (code: string) => translate(game, { code });
  return {
    ...game,
    name: word("name") ?? game.name,
    tagline: word("tagline") ?? game.tagline,
    rules: word("rules") ?? game.rules,
  };
}

async function load(version: string, language: string): Promise<void> {
  try {
    const [{ formatter }, response] = await Promise.all([
      import("../../../packages/game/src/messages"),
      fetch(`/games/${version}/messages/${language}.json`),
    ]);
    if (!response.ok) throw new Error(response.statusText);
    const messages = (await response.json()) as GameWords["messages"];
    loaded.set(version, { language, messages, format: formatter(language, messages) });
  } catch {
    setTimeout(() => void load(version, language), RETRY_MS);
  }
}
