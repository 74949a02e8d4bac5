import { m } from "#messages";
import type { GameCard } from "../game";
import Icon from "./Icon.svelte";
import type { Options } from "./types";

export default {
  tagline: m.fourplay_one_board_day_four_players(),
  Icon,
  practice: { practice: true } satisfies Options,
} satisfies GameCard;
