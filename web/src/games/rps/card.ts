import type { GameCard } from "../game";
import Icon from "./Icon.svelte";

export default { tagline: "Three hands, one good guess.", Icon } satisfies GameCard;
