import type { GameCard } from "../game";
import Icon from "./Icon.svelte";
import type { Options } from "./types";

const title = (options: unknown) =>
  (options as Options).variant === "pot_limit_omaha" ? "Pot-limit Omaha" : undefined;

export default { tagline: "No-limit poker with play chips.", Icon, title } satisfies GameCard;
