import { numeral } from "./formats";

/** How whole chips are written. With two decimals, 25 chips are 0.25. */
export interface Unit {
  symbol: string;
  decimals: number;
}

export const DECIMAL_MARK = numeral(0.5).charAt(1);
const SIGN_FOLLOWS = numeral(1, { style: "currency", currency: "EUR" }).startsWith("1");

/**
 * Writes a whole number of chips as the locale does: "1,250", "−€12.50" and "40 kr" in English, and "0,25 €" in
 * German. Every decimal is kept, so that amounts line up in a column.
 */
export function formatAmount(amount: number, unit?: Unit | null, useGrouping = true): string {
  const { symbol = "", decimals = 0 } = unit ?? {};
  const digits = String(Math.abs(amount)).padStart(decimals + 1, "0");
  const point = digits.length - decimals;
  const whole = useGrouping ? numeral(Number(digits.slice(0, point))) : digits.slice(0, point);
  return (
    (amount < 0 ? "−" : "") +
    withSymbol(decimals > 0 ? whole + DECIMAL_MARK + digits.slice(point) : whole, symbol)
  );
}

/** A no-break space keeps the symbol on the line of its number. */
export function withSymbol(number: string, symbol: string): string {
  return symbol && (SIGN_FOLLOWS || /\p{L}$/u.test(symbol)) ? `${number}\u00a0${symbol}` : symbol + number;
}

/** Writes an amount as it stands in a field, with no symbol and no separator between thousands. */
export function editableAmount(amount: number, unit?: Unit | null): string {
  return formatAmount(amount, { symbol: "", decimals: unit?.decimals ?? 0 }, false);
}

/**
 * Reads what someone typed as whole chips. It gives null for anything that is not an exact amount of zero or
 * more. The decimal mark may be a point or a comma. A thousand is "1,000" or "1.000", as `formatAmount` writes it.
 */
export function parseAmount(text: string, unit?: Unit | null): number | null {
  const { symbol = "", decimals = 0 } = unit ?? {};
  const typed = text
    .toLowerCase()
    .replace(symbol.toLowerCase(), "")
    .replace(/[\s'’]|(?<=\d[.,])[-–]+$/g, "");
  const bare = DECIMAL_MARK === "," ? typed.replace(/[.,]/g, (mark) => (mark === "," ? "." : ",")) : typed;
  const match =
    /^([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d*))?$/.exec(bare) ??
    /^(\d*)(?:[.,](\d*))?$/.exec(bare) ??
    /^([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d*))?$/.exec(bare);
  const [, whole = "", fraction = ""] = match ?? [];
  if (whole + fraction === "") return null;
  // Three digits after the decimal mark may mean a thousand, so they are refused unless the unit has three decimals.
  if (fraction.length > Math.max(decimals, 2) || /[1-9]/.test(fraction.slice(decimals))) return null;
  const amount = Number(whole.replace(/\D/g, "") + fraction.slice(0, decimals).padEnd(decimals, "0"));
  return Number.isSafeInteger(amount) ? amount : null;
}
