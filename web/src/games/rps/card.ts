import { m } from "#messages";
import type { GameCard } from "../game";
import Icon from "./Icon.svelte";

export default {
  name: m.rps_rock_paper_scissors_label(),
  tagline: m.rps_three_hands_one_good_guess(),
  Icon,
} satisfies GameCard;
