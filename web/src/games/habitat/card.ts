import type { GameCard } from "../game";
import Icon from "./Icon.svelte";

export default { tagline: "One clue each. One hidden creature.", Icon } satisfies GameCard;
