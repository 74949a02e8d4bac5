import type { GameCard } from "../game";
import Icon from "./Icon.svelte";

export default { tagline: "No-limit poker with play chips.", Icon } satisfies GameCard;
