import type { GameCard } from "../game";
import Icon from "./Icon.svelte";
import type { Options } from "./types";

export default {
  tagline: "One board a day. Four players swap letters to make words together.",
  Icon,
  practice: { practice: true } satisfies Options,
} satisfies GameCard;
