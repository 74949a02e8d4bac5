import { expect, test } from "vitest";
import { amountField, groups, narrow } from "./controls";
import { phrase, sentence, type Names } from "./reading";

const names: Names = { seat: (seat) => ["Ann", undefined, "Cy"][seat], player: () => "Dee" };
const bid = (count: number, face: number) => ({ type: "bid", count, face });

test("a long list becomes a choice for each field, and only legal actions can be chosen", () => {
  const [bids, challenge] = groups([bid(1, 5), bid(1, 6), bid(2, 1), bid(2, 2), bid(2, 6), { type: "call" }]);
  expect([bids?.isLong, bids?.fields, challenge?.isLong]).toEqual([true, ["count", "face"], false]);
  expect(narrow(bids!, {}).choices.map(({ values }) => values)).toEqual([
    [1, 2],
    [5, 6],
  ]);
  expect(narrow(bids!, { count: 2, face: 6 }).offer).toEqual(bid(2, 6));
  expect(narrow(bids!, { count: 1, face: 2 }).offer).toEqual(bid(1, 5));
});

test("the amount is the field that holds the least", () => {
  expect(amountField({ type: "raise", pile: 1, to: 20, min: 20, max: 90 })).toBe("to");
  expect(amountField({ type: "take", amount: 1, pile: 1, min: 1, max: 3 })).toBe("amount");
  expect(amountField({ type: "fold" })).toBeUndefined();
});

test("names replace seats only where the field says so", () => {
  expect(phrase("scores", [3, 0, 1], names)).toBe("Ann: 3 · Cy: 1");
  expect(phrase("your_dice", [3, 0, 1], names)).toBe("3 0 1");
  expect(phrase("winners", [0, 2], names)).toBe("Ann, Cy");
  expect(sentence({ ...bid(2, 6), seat: 2 }, names)).toEqual({
    who: "Cy",
    what: "bid",
    rest: "count 2, face 6",
  });
});
