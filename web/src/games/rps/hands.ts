import { m } from "#messages";
import type { Hand } from "./types";

/** The hands as they stand within a sentence. */
export const HANDS: Record<Hand, string> = {
  rock: m.rps_rock_in_sentence(),
  paper: m.rps_paper_in_sentence(),
  scissors: m.rps_scissors_in_sentence(),
};
