/** How whole chips are written. With two decimals, 25 chips are 0.25. */
export interface Unit {
  symbol: string;
  decimals: number;
}

/**
 * Writes a whole number of chips, as in "1,250", "€0.25", "−€12.50" or "40 kr". A sign goes before the number
 * and a word after it. Every decimal is kept, so that amounts line up in a column.
 */
export function formatAmount(amount: number, unit?: Unit | null): string {
  const { symbol = "", decimals = 0 } = unit ?? {};
  const digits = String(Math.abs(amount)).padStart(decimals + 1, "0");
  const point = digits.length - decimals;
  const whole = digits.slice(0, point).replace(/\B(?=(\d{3})+$)/g, ",");
  const number = decimals > 0 ? `${whole}.${digits.slice(point)}` : whole;
  return (amount < 0 ? "−" : "") + withSymbol(number, symbol);
}

/** A word is joined by a no-break space, so that it stays on the line of its number. */
export function withSymbol(number: string, symbol: string): string {
  return /\p{L}$/u.test(symbol) ? `${number}\u00a0${symbol}` : symbol + number;
}

/** Writes an amount as it stands in a field, with no symbol and no separator between thousands. */
export function editableAmount(amount: number, unit?: Unit | null): string {
  return formatAmount(amount, { symbol: "", decimals: unit?.decimals ?? 0 }).replaceAll(",", "");
}

/**
 * Reads what someone typed as whole chips. It gives null for anything that is not an exact amount of zero or
 * more. The decimal mark may be a point or a comma. "1,000" is a thousand, as `formatAmount` writes it.
 */
export function parseAmount(text: string, unit?: Unit | null): number | null {
  const { symbol = "", decimals = 0 } = unit ?? {};
  const bare = text.toLowerCase().replace(symbol.toLowerCase(), "").replace(/\s/g, "");
  const match =
    /^([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d*))?$/.exec(bare) ??
    /^(\d*)(?:[.,](\d*))?$/.exec(bare) ??
    /^([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d*))?$/.exec(bare);
  const [, whole = "", fraction = ""] = match ?? [];
  if (whole + fraction === "") return null;
  // "1.000" is a thousand in much of the world, so it is refused unless the unit has three decimals.
  if (fraction.length > Math.max(decimals, 2) || /[1-9]/.test(fraction.slice(decimals))) return null;
  const amount = Number(whole.replace(/\D/g, "") + fraction.slice(0, decimals).padEnd(decimals, "0"));
  return Number.isSafeInteger(amount) ? amount : null;
}
