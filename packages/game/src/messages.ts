import { MessageFormatter, pluralTypeHandler, selectTypeHandler } from "@ultraq/icu-message-formatter";
import type { Params } from "./types";

/** Formats the messages of one catalogue. It gives undefined for a message that is missing or malformed. */
export function formatter(language: string, messages: Record<string, string>) {
  const numbers = new Intl.NumberFormat(language);
  const icu = new MessageFormatter(language, {
    plural: pluralTypeHandler,
    select: selectTypeHandler,
    number: (value: number) => numbers.format(value),
  });
  return (code: string, params: Params = {}): string | undefined => {
    try {
      return Object.hasOwn(messages, code) ? icu.format(messages[code]!, params) : undefined;
    } catch (error) {
      console.error(error);
      return undefined;
    }
  };
}
