import { m } from "#messages";
import { editableAmount, parseAmount, type Unit } from "../../../app/amounts";
import type { Chips, Options, Stakes, Tournament } from "../types";
import { suggestLevels, suggestPrizes, tablesFor } from "./suggest";

/** A tournament's part of the form. The players and the hours are not options: they only shape the suggestions. */
export interface TournamentDraft {
  players?: number;
  hours?: number;
  stack?: Chips;
  buyIn: string;
  bounty: string;
  /** Percentages, such as "50, 30, 20". While this is empty they are suggested. */
  prizes: string;
  levelMinutes?: number;
  /** The levels are suggested until the host edits them, or loads settings that have some. */
  levels?: Partial<Stakes>[];
  antes: boolean;
  openLevels?: number;
  rebuys?: number;
  hasAddOn: boolean;
  addOnChips?: Chips;
  addOnPrice: string;
  breakEvery?: number;
  breakMinutes?: number;
}

export const USUAL = { hours: 3, stack: 10_000, breakMinutes: 5 };
export const HOURS = [0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 8];
const MOST_PRIZES = 50;
/** The share of the players who are expected to rebuy when they may, and to take an add-on. */
const [REBUY_SHARE, ADD_ON_SHARE] = [0.4, 0.7];

/** Blinds and prizes that the form once suggested are left as suggestions, so that they go on following the players. */
export function tournamentDraft(options: Partial<Options>): TournamentDraft {
  const { tournament, unit, tables = 1, seats = 10 } = options;
  const typed = asTyped(options);
  if (!tournament?.levels?.length) return typed;
  const fields = Array.from({ length: tables * seats - 1 }, (_, fewer) => tables * seats - fewer).filter(
    (players) => tablesWanted({ ...typed, players }, seats) === tables,
  );
  const blinds = ({ level_minutes, levels }: Tournament) =>
    [level_minutes, ...levels.flatMap((it) => [it.small_blind, it.big_blind, it.ante])].join();
  const plans = fields.flatMap((players) =>
    HOURS.map((hours) => ({ ...typed, players, hours, levels: undefined, levelMinutes: undefined })),
  );
  const fits = plans.filter(
    (plan) => blinds(tournamentOptions(plan, seats, unit).tournament) === blinds(tournament),
  );
  const suggestsPrizes = ({ players = seats }: TournamentDraft) =>
    suggestPrizes(players).join(", ") === typed.prizes;
  const draft = fits.find(suggestsPrizes) ?? fits[0] ?? { ...typed, players: fields[0] ?? typed.players };
  return typed.buyIn && suggestsPrizes(draft) ? { ...draft, prizes: "" } : draft;
}

function asTyped({ tournament, unit, tables = 1, seats = 10, stack }: Partial<Options>): TournamentDraft {
  // Settings that a program wrote may leave anything out.
  const given: Partial<Tournament> = tournament ?? {};
  const text = (amount?: Chips) => (amount ? editableAmount(amount, unit) : "");
  const paysOnlyChips = !given.buy_in && (given.prizes?.length ?? 1) === 1;
  return {
    players: tables > 1 ? tables * seats : undefined,
    stack: tournament ? stack : undefined,
    buyIn: text(given.buy_in),
    bounty: text(given.bounty),
    prizes: paysOnlyChips ? "" : (given.prizes ?? [100]).join(", "),
    levelMinutes: given.level_minutes,
    levels: given.levels?.length ? given.levels.map((level) => ({ ...level })) : undefined,
    antes: given.levels?.some(({ ante }) => ante > 0) ?? false,
    openLevels: given.open_levels || undefined,
    rebuys: given.rebuys || undefined,
    hasAddOn: Boolean(given.add_on),
    addOnChips: given.add_on?.chips,
    addOnPrice: given.buy_in ? text(given.add_on?.price) : "",
    breakEvery: given.break_every || undefined,
    breakMinutes: given.break_minutes,
  };
}

export function tournamentOptions(draft: TournamentDraft, seats: number, unit?: Unit) {
  const { players = seats, hours = USUAL.hours, stack = USUAL.stack, addOnChips = stack } = draft;
  const { openLevels = 0, breakEvery = 0, breakMinutes = USUAL.breakMinutes, levelMinutes } = draft;
  const read = (text: string) => parseAmount(text, unit) || undefined;
  const buy_in = read(draft.buyIn);
  const suggested = suggestLevels({
    ...{ stack, levelMinutes, breakEvery, breakMinutes },
    chipsInPlay: chipsInPlay(draft, seats),
    minutes: hours * 60,
    bigBlindAnte: draft.antes,
  });
  const price = buy_in ? (read(draft.addOnPrice) ?? buy_in) : addOnChips;
  const tournament: Tournament = {
    level_minutes: suggested.level_minutes,
    // The form is not sent while a level lacks a blind.
    levels:
      draft.levels?.map(({ small_blind = 1, big_blind = small_blind, ante = 0 }) => ({
        small_blind,
        big_blind,
        ante,
      })) ?? suggested.levels,
    buy_in,
    bounty: (buy_in && read(draft.bounty)) || 0,
    prizes: readPrizes(draft.prizes) ?? (buy_in ? suggestPrizes(players) : [100]),
    open_levels: openLevels,
    rebuys: (openLevels && draft.rebuys) || 0,
    add_on: openLevels && draft.hasAddOn ? { chips: addOnChips, price } : null,
    break_every: breakEvery,
    break_minutes: breakMinutes,
  };
  return {
    stack,
    tables: tablesWanted(draft, seats),
    tournament,
    ...(draft.antes && !draft.levels && { big_blind_ante: true }),
  };
}

/** Players who are out keep their place in the room, so latecomers need spare seats. A table opens only when needed. */
function tablesWanted({ players, openLevels }: TournamentDraft, seats: number): number {
  players ??= seats;
  return tablesFor(players + (openLevels ? Math.max(2, players / 4) : 0), seats);
}

/** An estimate of all the chips that will be bought. */
export function chipsInPlay(draft: TournamentDraft, seats: number): Chips {
  const { players = seats, stack = USUAL.stack, addOnChips = stack, openLevels, rebuys, hasAddOn } = draft;
  const extra = (rebuys ? stack * REBUY_SHARE : 0) + (hasAddOn ? addOnChips * ADD_ON_SHARE : 0);
  return players * (stack + (openLevels ? extra : 0));
}

export function prizesProblem(text: string): string | undefined {
  if (!text.trim()) return undefined;
  const shares = text.split(/[\s,;/%]+/).filter(Boolean);
  if (!shares.every((share) => /^[1-9]\d*$/.test(share)))
    return m.holdem_enter_whole_percentages_such_as_50();
  const total = shares.reduce((sum, share) => sum + Number(share), 0);
  if (total !== 100) return m.holdem_these_add_up_to_total({ total });
  if (shares.length > MOST_PRIZES) return m.holdem_at_most_most_prizes_places({ most_prizes: MOST_PRIZES });
  const rises = shares.some((share, index) => Number(share) > Number(shares[index - 1] ?? 100));
  return rises ? m.holdem_place_cannot_win_more_than() : undefined;
}

function readPrizes(text: string): number[] | undefined {
  return prizesProblem(text) ? undefined : text.match(/\d+/g)?.map(Number);
}
