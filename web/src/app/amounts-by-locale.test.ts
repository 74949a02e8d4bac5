import { expect, test, vi } from "vitest";

const euros = { symbol: "€", decimals: 2 };

function amountsIn(LOCALE: string) {
  vi.resetModules();
  vi.doMock("./language", () => ({ LOCALE }));
  return import("./amounts");
}

test.each([
  ["de", "12.345,50\u00a0€", "12345,50"],
  ["es-ES", "12.345,50\u00a0€", "12345,50"],
  ["es-MX", "€12,345.50", "12345.50"],
])("%s writes an amount as %s, and reads it back", async (locale, written, editable) => {
  const { editableAmount, formatAmount, parseAmount } = await amountsIn(locale);
  expect([formatAmount(1_234_550, euros), editableAmount(1_234_550, euros)]).toEqual([written, editable]);
  expect([written, editable].map((text) => parseAmount(text, euros))).toEqual([1_234_550, 1_234_550]);
});

test.each([
  ["0,50", 50],
  ["0.50", 50],
  ["1.000", 100_000],
  ["3,-", 300],
  ["1.000,5", 100_050],
  ["1,000", null],
  ["0,505", null],
])("German reads %s as %s cents", async (text, cents) => {
  expect((await amountsIn("de")).parseAmount(text, euros)).toBe(cents);
});

test("Swiss German reads its own mark between thousands", async () => {
  const { formatAmount, parseAmount } = await amountsIn("de-CH");
  expect(parseAmount(formatAmount(1_234_550, euros), euros)).toBe(1_234_550);
});
