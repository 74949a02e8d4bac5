/** Each of these has a catalogue in `messages`. */
export const LANGUAGE_NAMES: Record<string, string> = { en: "English", de: "Deutsch", es: "Español" };
