import { m } from "#messages";
import { capitalised } from "../../app/formats";
import { DECIMAL_MARK, formatAmount, withSymbol, type Unit } from "../../app/amounts";
import { splitName } from "../names";
import { suitOf } from "./suits";
import type { BestHand, Card, Category, Chips, Stakes, Variant } from "./types";

const RANKS = "23456789TJQKA";
const rankNames = [
  m.holdem_rank_two(),
  m.holdem_rank_three(),
  m.holdem_rank_four(),
  m.holdem_rank_five(),
  m.holdem_rank_six(),
  m.holdem_rank_seven(),
  m.holdem_rank_eight(),
  m.holdem_rank_nine(),
  m.holdem_rank_ten(),
  m.holdem_rank_jack(),
  m.holdem_rank_queen(),
  m.holdem_rank_king(),
  m.holdem_rank_ace(),
];
const rankPlurals = [
  m.holdem_ranks_two(),
  m.holdem_ranks_three(),
  m.holdem_ranks_four(),
  m.holdem_ranks_five(),
  m.holdem_ranks_six(),
  m.holdem_ranks_seven(),
  m.holdem_ranks_eight(),
  m.holdem_ranks_nine(),
  m.holdem_ranks_ten(),
  m.holdem_ranks_jack(),
  m.holdem_ranks_queen(),
  m.holdem_ranks_king(),
  m.holdem_ranks_ace(),
];
const [FIVE, ACE] = [3, 12];
const symbols: Record<string, string> = { c: "♣", d: "♦", h: "♥", s: "♠" };
// Poker writes K and M in every language, and no other form fits on a seat.
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export const categoryNames: Record<Category, string> = {
  high_card: m.holdem_category_high_card(),
  pair: m.holdem_category_pair(),
  two_pair: m.holdem_category_two_pair(),
  three_of_a_kind: m.holdem_category_three_of_a_kind(),
  straight: m.holdem_category_straight(),
  flush: m.holdem_category_flush(),
  full_house: m.holdem_category_full_house(),
  four_of_a_kind: m.holdem_category_four_of_a_kind(),
  straight_flush: m.holdem_category_straight_flush(),
};

/** These follow the word "with". */
export const categoryPhrases: Record<Category, string> = {
  high_card: m.holdem_with_high_card(),
  pair: m.holdem_with_pair(),
  two_pair: m.holdem_with_two_pair(),
  three_of_a_kind: m.holdem_with_three_of_a_kind(),
  straight: m.holdem_with_straight(),
  flush: m.holdem_with_flush(),
  full_house: m.holdem_with_full_house(),
  four_of_a_kind: m.holdem_with_four_of_a_kind(),
  straight_flush: m.holdem_with_straight_flush(),
};

export const variantNames: Record<Variant, string> = {
  no_limit_holdem: m.holdem_no_limit_holdem(),
  pot_limit_omaha: m.holdem_pot_limit_omaha(),
  pot_limit_omaha_hi_lo: m.holdem_omaha_hi_lo(),
};

/** Both kinds of Omaha have four hole cards, and are pot-limit. */
export function isOmaha(variant: Variant): boolean {
  return variant !== "no_limit_holdem";
}

export function stakesText({ small_blind, big_blind, ante }: Stakes, unit?: Unit): string {
  const blinds = `${shortChips(small_blind, unit)}/${shortChips(big_blind, unit)}`;
  return ante > 0 ? m.holdem_blinds_ante_amount({ blinds, amount: shortChips(ante, unit) }) : blinds;
}

export function ordinal(place: number): string {
  return m.holdem_ordinal({ place });
}

/** Writes "500 chips", or "€5.00" at a table with a unit. */
export function chipsText(amount: Chips, unit?: Unit): string {
  return unit ? formatAmount(amount, unit) : m.holdem_amount_chips({ amount: formatAmount(amount) });
}

/**
 * Formats chips for a small space: exact below `limit`, and like "1.25M" from there on. Of the unit's symbol,
 * only a single sign fits.
 */
export function shortChips(amount: Chips, unit?: Unit, limit = 100_000): string {
  const { symbol = "", decimals = 0 } = unit ?? {};
  const [sign, value] = [/^\p{Sc}$/u.test(symbol) ? symbol : "", amount / 10 ** decimals];
  const text =
    amount < limit || value < 1000
      ? formatAmount(amount, { symbol: sign, decimals })
      : withSymbol(compact.format(value).replace(".", DECIMAL_MARK), sign);
  return text.replace(/\u00a0(?!\d)/, "");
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
  return m.holdem_rank_of_suit({ rank: rankNames[rankOf(card)]!, suit: suitOf(card).name });
}

/** Names a hand as a dealer would: "Full house, kings over sixes". */
export function handName({ category, cards }: BestHand): string {
  const held = cards.map(rankOf);
  const count = (rank: number) => held.filter((other) => other === rank).length;
  const byWeight = [...new Set(held)].sort((a, b) => count(b) - count(a) || b - a);
  const [most = 0, next = 0] = byWeight;
  const top = most === ACE && next === FIVE && category.startsWith("straight") ? FIVE : most;
  const [rank, ranks, others] = [rankNames[top]!, rankPlurals[most]!, rankPlurals[next]!];
  const names: Record<Category, string> = {
    high_card: m.holdem_rank_high({ rank }),
    pair: m.holdem_pair_of_ranks({ ranks }),
    two_pair: m.holdem_two_pair_ranks_and_others({ ranks, others }),
    three_of_a_kind: m.holdem_three_ranks({ ranks }),
    straight: m.holdem_straight_rank_high({ rank }),
    flush: m.holdem_flush_rank_high({ rank }),
    full_house: m.holdem_full_house_ranks_over_others({ ranks, others }),
    four_of_a_kind: m.holdem_four_ranks({ ranks }),
    straight_flush: top === ACE ? m.holdem_royal_flush() : m.holdem_straight_flush_rank_high({ rank }),
  };
  return capitalised(names[category]);
}

/** Names a low from its highest card down, as in "8-6-4-2-A". */
export function lowName(cards: Card[]): string {
  const aceLow = (card: Card) => (rankOf(card) + 1) % RANKS.length;
  return cards
    .toSorted((a, b) => aceLow(b) - aceLow(a))
    .map(rankLabel)
    .join("-");
}

/** Names a high hand, with the low that goes with it, if there is one. */
export function holdingName(best: BestHand, low: Card[] | null): string {
  return handName(best) + (low ? ` · ${m.holdem_cards_low({ cards: lowName(low) })}` : "");
}

/** A shorter `holdingName`, without the high hand's ranks. */
export function briefHoldingName({ category }: BestHand, low: Card[] | null): string {
  return categoryNames[category] + (low ? ` · ${lowName(low)}` : "");
}

/**
 * Names a hand before the flop, as in "Ace-king suited". In Omaha only two cards play, so three of a rank
 * count as a pair.
 */
export function startingHandName(cards: Card[]): string {
  const held = cards.map(rankOf).sort((a, b) => b - a);
  const [first = "", second = ""] = held.map((rank) => rankNames[rank]);
  const ranks = rankPlurals[held.find((rank, index) => rank === held[index + 1]) ?? -1];
  const suits = cards.map((card) => card.charAt(1));
  const suited = new Set(suits.filter((suit, index) => suits.indexOf(suit) < index)).size;
  const pair = ranks && m.holdem_pair_of_ranks({ ranks });
  if (cards.length === 2)
    return capitalised(
      pair ??
        (suited
          ? m.holdem_first_second_suited({ first, second })
          : m.holdem_first_second_offsuit({ first, second })),
    );
  return capitalised(
    `${pair ?? m.holdem_rank_high({ rank: first })}, ${[m.holdem_rainbow(), m.holdem_single_suited(), m.holdem_double_suited()][suited]}`,
  );
}

function rankOf(card: Card): number {
  return RANKS.indexOf(card.charAt(0));
}
