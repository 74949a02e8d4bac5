import { ParlorError } from "@parlor/client";

/** After these prefixes, the server's message comes from its JSON parser, and is meant for programmers. */
const UNREADABLE =
  /^(The options are not valid|That is not an action|The request is malformed): (?:`([^`]+)`:)?/;

/** Turns an error into a sentence for the player. */
export function explain(error: unknown): string {
  const unreadable = error instanceof ParlorError ? UNREADABLE.exec(error.message) : undefined;
  if (error instanceof ParlorError && !unreadable) return error.message;
  console.error(error);
  if (!unreadable) return "Something went wrong. Reload the page and try again.";
  const field = unreadable[2]
    ?.match(/[a-z]\w*/gi)
    ?.pop()
    ?.replaceAll("_", " ");
  return field
    ? `Check “${field}”: the game cannot use that value.`
    : "The game cannot use what you entered. Check it, and try again.";
}
