import { LOCALE } from "./language";

/** Digits are always 0 to 9, so that an amount can be typed as it is shown. */
export function numeral(value: number, options?: Intl.NumberFormatOptions): string {
  return value.toLocaleString(LOCALE, { numberingSystem: "latn", ...options });
}

export function list(items: string[], type: Intl.ListFormatType = "conjunction"): string {
  return new Intl.ListFormat(LOCALE, { type }).format(items);
}

export function capitalised(text: string): string {
  return text.replace(/^./, (letter) => letter.toUpperCase());
}

export function percent(whole: number): string {
  return numeral(whole / 100, { style: "percent" });
}

/** No name can hold this character. */
export const MARK = "\u0001";

/** Marks a parameter of a message, for `Marked` to set apart. */
export function mark(text: string): string {
  return MARK + text + MARK;
}
