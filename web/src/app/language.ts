// Each language has a build of its own, and the server picks one by the cookie or else by the browser's languages.
import { baseLocale } from "#runtime";
import { LANGUAGE_NAMES } from "../../languages";

const COOKIE = "parlor_language";
const COOKIE_SECONDS = 400 * 86_400;

export const LANGUAGE: string = baseLocale;

/** The language with the browser's region, since Mexico and Spain write numbers differently. */
export const LOCALE =
  globalThis.navigator?.languages?.find((tag) => tag.startsWith(`${LANGUAGE}-`)) ?? LANGUAGE;

export const LANGUAGES = Object.entries(LANGUAGE_NAMES);

export function chooseLanguage(language: string): void {
  store(language);
  location.reload();
}

/** Safari keeps a script's cookie for only a week, so each visit sets it again. */
export function renewLanguageChoice(): void {
  if (document.cookie.includes(`${COOKIE}=${LANGUAGE}`)) store(LANGUAGE);
}

function store(language: string): void {
  document.cookie = `${COOKIE}=${language}; path=/; max-age=${COOKIE_SECONDS}; samesite=lax`;
}
