import { numeral } from "../app/formats";

export function size(bytes: number): string {
  const [unit, scale] = bytes >= 1e9 ? ["GB", 1e9] : bytes >= 1e6 ? ["MB", 1e6] : ["KB", 1e3];
  return `${numeral(bytes / scale, { maximumSignificantDigits: 3 })} ${unit}`;
}
