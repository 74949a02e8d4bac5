import { formatAmount, type Unit } from "../../app/amounts";
import { splitName } from "../names";
import { suitOf } from "./suits";
import type { BestHand, Card, Category, Chips, Stakes, Variant } from "./types";

const ranks = "23456789TJQKA";
const rankNames = "two three four five six seven eight nine ten jack queen king ace".split(" ");
const symbols: Record<string, string> = { c: "♣", d: "♦", h: "♥", s: "♠" };
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export const categoryPhrases: Record<Category, string> = {
  high_card: "high card",
  pair: "a pair",
  two_pair: "two pair",
  three_of_a_kind: "three of a kind",
  straight: "a straight",
  flush: "a flush",
  full_house: "a full house",
  four_of_a_kind: "four of a kind",
  straight_flush: "a straight flush",
};

export const variantNames: Record<Variant, string> = {
  no_limit_holdem: "No-limit hold’em",
  pot_limit_omaha: "Pot-limit Omaha",
  pot_limit_omaha_hi_lo: "Omaha hi/lo",
};

/** Both kinds of Omaha have four hole cards, and are pot-limit. */
export function isOmaha(variant: Variant): boolean {
  return variant !== "no_limit_holdem";
}

export function stakesText({ small_blind, big_blind, ante }: Stakes, unit?: Unit): string {
  const blinds = `${shortChips(small_blind, unit)}/${shortChips(big_blind, unit)}`;
  return ante > 0 ? `${blinds}, ante ${shortChips(ante, unit)}` : blinds;
}

export function ordinal(place: number): string {
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return `${place}${(!isTeen && ["st", "nd", "rd"][(place % 10) - 1]) || "th"}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Writes "500 chips", or "€5.00" at a table with a unit. */
export function chipsText(amount: Chips, unit?: Unit): string {
  return formatAmount(amount, unit) + (unit ? "" : " chips");
}

/**
 * Formats chips for a small space: exact below `limit`, and like "1.25M" from there on. Of the unit's symbol,
 * only a single sign fits.
 */
export function shortChips(amount: Chips, unit?: Unit, limit = 100_000): string {
  const { symbol = "", decimals = 0 } = unit ?? {};
  const [sign, value] = [/^\p{Sc}$/u.test(symbol) ? symbol : "", amount / 10 ** decimals];
  return amount < limit || value < 1000
    ? formatAmount(amount, { symbol: sign, decimals })
    : sign + compact.format(value);
}

/** Shortens a name, to leave space for the rest of a headline. */
export function shortName(name: string): string {
  const { stem, suffix } = splitName(name);
  const letters = [...stem];
  return letters.length > 11 ? `${letters.slice(0, 10).join("")}…${suffix}` : name;
}

export function rankLabel(card: Card): string {
  return card.charAt(0).replace("T", "10");
}

export function cardText(card: Card): string {
  return rankLabel(card) + symbols[card.charAt(1)];
}

export function cardName(card: Card): string {
  return `${rankNames[rankOf(card)]} of ${suitOf(card).name}`;
}

/** Names a hand as a dealer would: "Full house, kings over sixes". */
export function handName({ category, cards }: BestHand): string {
  const held = cards.map(rankOf);
  const count = (rank: number) => held.filter((other) => other === rank).length;
  const byWeight = [...new Set(held)].sort((a, b) => count(b) - count(a) || b - a);
  const [first = "", second = ""] = byWeight.map((rank) => rankNames[rank]);
  const straightTop = first === "ace" && second === "five" ? second : first;
  const names: Record<Category, string> = {
    high_card: `${first} high`,
    pair: `pair of ${plural(first)}`,
    two_pair: `two pair, ${plural(first)} and ${plural(second)}`,
    three_of_a_kind: `three ${plural(first)}`,
    straight: `straight, ${straightTop} high`,
    flush: `flush, ${first} high`,
    full_house: `full house, ${plural(first)} over ${plural(second)}`,
    four_of_a_kind: `four ${plural(first)}`,
    straight_flush: straightTop === "ace" ? "royal flush" : `straight flush, ${straightTop} high`,
  };
  return capitalised(names[category]);
}

/** Names a low from its highest card down, as in "8-6-4-2-A". */
export function lowName(cards: Card[]): string {
  const aceLow = (card: Card) => (rankOf(card) + 1) % ranks.length;
  return cards
    .toSorted((a, b) => aceLow(b) - aceLow(a))
    .map(rankLabel)
    .join("-");
}

/** Names a high hand, with the low that goes with it, if there is one. */
export function holdingName(best: BestHand, low: Card[] | null): string {
  return handName(best) + (low ? ` · ${lowName(low)} low` : "");
}

/** A shorter `holdingName`, without the high hand's ranks. */
export function briefHoldingName({ category }: BestHand, low: Card[] | null): string {
  return category.replaceAll("_", " ") + (low ? ` · ${lowName(low)}` : "");
}

/**
 * Names a hand before the flop, as in "Ace-king suited". In Omaha only two cards play, so three of a rank
 * count as a pair.
 */
export function startingHandName(cards: Card[]): string {
  const held = cards.map(rankOf).sort((a, b) => b - a);
  const [first = "", second = ""] = held.map((rank) => rankNames[rank]);
  const paired = rankNames[held.find((rank, index) => rank === held[index + 1]) ?? -1];
  const suits = cards.map((card) => card.charAt(1));
  const suited = new Set(suits.filter((suit, index) => suits.indexOf(suit) < index)).size;
  const pair = paired && `pair of ${plural(paired)}`;
  if (cards.length === 2) return capitalised(pair ?? `${first}-${second} ${suited ? "suited" : "offsuit"}`);
  return capitalised(`${pair ?? `${first} high`}, ${["rainbow", "single-suited", "double-suited"][suited]}`);
}

export function capitalised(text: string): string {
  return text.replace(/^./, (letter) => letter.toUpperCase());
}

function rankOf(card: Card): number {
  return ranks.indexOf(card.charAt(0));
}

function plural(rank: string): string {
  return rank === "six" ? "sixes" : `${rank}s`;
}
