import { m } from "#messages";
import { parseAmount, type Unit } from "../../app/amounts";
import type { Chips } from "./types";

/** The limits of a bet or raise that is on offer. Amounts are totals on this street. */
export interface Spot {
  min: Chips;
  max: Chips;
  pot: Chips;
  /** What the player already has in on this street. */
  bet: Chips;
  toCall: Chips;
  /** The slider moves in multiples of this. */
  step: Chips;
  /** Whether `max` is the pot limit, and so less than all in. */
  limited?: boolean;
  /** In a pot-limit game `max` is the pot, which may count a blind that nobody posted. */
  potLimit?: boolean;
}

const sliderSteps = 40;

export function presets(spot: Spot): { label: string; to: Chips }[] {
  // A pot-sized raise calls first, and then adds the pot as it stands after that call.
  const ofPot = (share: number, grain: Chips) => {
    const exact = spot.bet + spot.toCall + share * (spot.pot + spot.toCall);
    return clamp(Math.round(exact / grain) * grain, spot);
  };
  return [
    { label: m.holdem_min(), to: spot.min },
    { label: m.holdem_half_pot(), to: ofPot(0.5, spot.step) },
    { label: m.holdem_three_quarter_pot(), to: ofPot(0.75, spot.step) },
    { label: m.holdem_pot(), to: spot.limited || spot.potLimit ? spot.max : ofPot(1, 1) },
    ...(spot.limited ? [] : [{ label: m.holdem_all_in(), to: spot.max }]),
  ];
}

/** Round amounts for the slider, closest together at the low end, where most bets are. */
export function stops(spot: Spot): Chips[] {
  const between = Array.from({ length: sliderSteps - 1 }, (_, index) => {
    const exact = spot.min * (spot.max / spot.min) ** ((index + 1) / sliderSteps);
    const grain = spot.step * 10 ** Math.max(0, Math.floor(Math.log10(exact / spot.step / 8)));
    return clamp(Math.round(exact / grain) * grain, spot);
  });
  return [...new Set([spot.min, ...between, spot.max])].sort((a, b) => a - b);
}

/** The amount that was typed, or null unless it is a whole number of chips in range. */
export function typedAmount(text: string, spot: Spot, unit?: Unit): Chips | null {
  const amount = parseAmount(text, unit);
  return amount !== null && amount === clamp(amount, spot) ? amount : null;
}

function clamp(amount: Chips, { min, max }: Spot): Chips {
  return Math.min(max, Math.max(min, amount));
}
