import { ParlorError } from "@parlor/client";
import { m } from "#messages";
import { LANGUAGE } from "./language";
import { wordingIn, type Refusals } from "./refusals";

/** After these prefixes, the server's message comes from its JSON parser, and is meant for programmers. */
const UNREADABLE =
  /^(The options are not valid|That is not an action|The request is malformed): (?:`([^`]+)`:)?/;

/** They are fetched at the first refusal, which keeps them out of the first download. */
let refusals = $state.raw<Refusals>();

/** Turns an error into a sentence for the player. */
export async function explain(error: unknown): Promise<string> {
  if (error instanceof ParlorError && error.code !== "unreachable") await fetchRefusals();
  return explanation(error);
}

/** The same for a template, which is drawn again once the wording has been fetched. */
export function explanation(error: unknown): string {
  const unreadable = error instanceof ParlorError ? UNREADABLE.exec(error.message) : undefined;
  if (error instanceof ParlorError && !unreadable) return worded(error);
  console.error(error);
  if (!unreadable) return m.something_went_wrong_reload_page();
  const field = unreadable[2]
    ?.match(/[a-z]\w*/gi)
    ?.pop()
    ?.replaceAll("_", " ");
  return field && LANGUAGE === "en"
    ? m.check_field_game_cannot_use({ field })
    : m.game_cannot_use_what_you_entered();
}

/** The server's English is more exact than a wording by code, and a game may use a code that is not known here. */
function worded(error: ParlorError): string {
  if (LANGUAGE === "en" || error.code === "bad_upload") return error.message;
  if (error.code === "unreachable") return m.refusal_unreachable();
  if (!refusals) void fetchRefusals();
  return wordingIn(refusals ?? {}, error) ?? m.that_did_not_work_cause({ cause: error.message });
}

async function fetchRefusals(): Promise<void> {
  if (LANGUAGE !== "en") refusals ??= (await import("./server-refusals").catch(() => undefined))?.REFUSALS;
}
