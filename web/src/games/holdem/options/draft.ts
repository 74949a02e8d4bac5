/** The form as the host has filled it in, and the options that follow from it. An empty field has its usual value. */
import { editableAmount, parseAmount, type Unit } from "../../../app/amounts";
import type { Options, Variant } from "../types";
import { blindsFrom, times } from "./limits";
import { type TournamentDraft, tournamentDraft, tournamentOptions } from "./tournament-draft";

/** The options that the form edits just as they are. */
type Plain = Partial<
  Pick<
    Options,
    | "seats"
    | "turn_seconds"
    | "pause_seconds"
    | "time_bank_seconds"
    | "big_blind_ante"
    | "straddle"
    | "choose_to_show"
    | "run_it_twice"
    | "rabbit_hunt"
    | "checkable_deals"
    | "open_seeds"
  >
>;

/** Amounts are kept as typed, because how many chips "1" is depends on the decimals in the other fields. */
export interface Draft {
  game: Variant | "dealers_choice";
  choices: Variant[];
  isTournament: boolean;
  symbol: string;
  /** The amounts that were typed may need more. */
  leastDecimals: number;
  plain: Plain;
  cash: Record<"smallBlind" | "bigBlind" | "ante" | "stack" | "maxStack" | "bombAnte" | "sevenDeuce", string>;
  approvals: boolean;
  hasSevenDeuce: boolean;
  bombPots: { on: boolean; every?: number; doubleBoard: boolean };
  tournament: TournamentDraft;
}

export const VARIANTS: Variant[] = ["no_limit_holdem", "pot_limit_omaha", "pot_limit_omaha_hi_lo"];
export const USUAL_SEATS = 10;

export function draftFrom(options: Partial<Options>): Draft {
  const { unit, tournament, bomb_pot, dealers_choice = [], variant = "no_limit_holdem" } = options;
  const { seats, turn_seconds, pause_seconds, time_bank_seconds = 30, big_blind_ante, straddle } = options;
  const { choose_to_show, run_it_twice = true, rabbit_hunt, checkable_deals, open_seeds } = options;
  const cash = tournament ? {} : options;
  // An amount that follows from the blinds is left empty, so that it goes on following them.
  const text = (amount?: number, usual = 0) =>
    amount && amount !== usual ? editableAmount(amount, unit) : "";
  const bigBlind = cash.big_blind ?? 0;
  return {
    game: dealers_choice.length > 0 ? "dealers_choice" : variant,
    choices: dealers_choice.length > 0 ? [...new Set([variant, ...dealers_choice])] : [...VARIANTS],
    isTournament: Boolean(tournament),
    symbol: unit?.symbol ?? "",
    leastDecimals: unit?.decimals ?? 0,
    plain: {
      ...{ seats, turn_seconds, pause_seconds, time_bank_seconds, big_blind_ante, straddle },
      ...{ choose_to_show, run_it_twice, rabbit_hunt, checkable_deals, open_seeds },
    },
    cash: {
      smallBlind: text(cash.small_blind),
      bigBlind: text(cash.big_blind),
      ante: text(cash.ante),
      stack: text(cash.stack, times(bigBlind, 100)),
      maxStack: text(cash.max_stack, cash.stack),
      bombAnte: text(bomb_pot?.ante, times(bigBlind, 2)),
      sevenDeuce: text(cash.seven_deuce, times(bigBlind, 2)),
    },
    approvals: options.approvals ?? false,
    hasSevenDeuce: Boolean(cash.seven_deuce),
    bombPots: {
      on: Boolean(bomb_pot),
      every: bomb_pot?.every || undefined,
      doubleBoard: bomb_pot?.double_board ?? false,
    },
    tournament: tournamentDraft(options),
  };
}

export function optionsFrom(draft: Draft): Partial<Options> {
  const isChoice = draft.game === "dealers_choice";
  const unit = unitOf(draft);
  const isFree = draft.isTournament && !parseAmount(draft.tournament.buyIn, unit);
  const common = {
    ...draft.plain,
    variant: draft.game === "dealers_choice" ? draft.choices[0] : draft.game,
    dealers_choice: isChoice ? [...draft.choices] : [],
    // A prize that is only chips has no unit.
    unit: isFree ? undefined : unit,
  };
  if (!draft.isTournament) return { ...common, ...cashOptions(draft) };
  return { ...common, ...tournamentOptions(draft.tournament, draft.plain.seats ?? USUAL_SEATS, unit) };
}

/** An amount such as a blind of "0.25 €" gives the whole table two decimals, and its sign. */
export function unitOf(draft: Draft): Unit | undefined {
  const symbol = draft.symbol.trim() || (/\p{Sc}/u.exec(typedAmounts(draft).join())?.[0] ?? "");
  const fits = (text: string, decimals: number) => parseAmount(text, { symbol, decimals }) !== null;
  const needsCents = typedAmounts(draft).some((text) => !fits(text, draft.leastDecimals) && fits(text, 2));
  const decimals = needsCents ? 2 : draft.leastDecimals;
  return symbol || decimals > 0 ? { symbol, decimals } : undefined;
}

/** A cash game's amounts, with the usual value for each field that is empty or wrong. */
export function cashAmounts(draft: Draft) {
  const unit = unitOf(draft);
  const read = (field: keyof Draft["cash"]) => parseAmount(draft.cash[field], unit) || undefined;
  const whole = 10 ** (unit?.decimals ?? 0);
  const blinds = blindsFrom(read("smallBlind"), read("bigBlind"), {
    small_blind: 5 * whole,
    big_blind: 10 * whole,
  });
  const stack = read("stack") ?? times(blinds.big_blind, 100);
  return {
    ...blinds,
    stack,
    ante: read("ante") ?? 0,
    max_stack: read("maxStack") ?? stack,
    bombAnte: read("bombAnte") ?? times(blinds.big_blind, 2),
    sevenDeuce: read("sevenDeuce") ?? times(blinds.big_blind, 2),
  };
}

/** Whether any hand can be hold'em, which alone has a seven-deuce bounty. */
export function playsHoldem({ game, choices }: Draft): boolean {
  return game === "dealers_choice" ? choices.includes("no_limit_holdem") : game === "no_limit_holdem";
}

function cashOptions(draft: Draft): Partial<Options> {
  const { bombAnte, sevenDeuce, ...amounts } = cashAmounts(draft);
  const { on, every = 0, doubleBoard } = draft.bombPots;
  return {
    ...amounts,
    approvals: draft.approvals,
    bomb_pot: on ? { ante: bombAnte, every, double_board: doubleBoard } : null,
    seven_deuce: draft.hasSevenDeuce && playsHoldem(draft) ? sevenDeuce : 0,
    tournament: null,
  };
}

/** The amounts in the fields that are in use. */
function typedAmounts(draft: Draft): string[] {
  const { buyIn, bounty, addOnPrice, hasAddOn } = draft.tournament;
  if (draft.isTournament) return [buyIn, bounty, hasAddOn ? addOnPrice : ""];
  const { bombAnte, sevenDeuce, ...always } = draft.cash;
  return [...Object.values(always), draft.bombPots.on ? bombAnte : "", draft.hasSevenDeuce ? sevenDeuce : ""];
}
