import type { Game } from "@parlor/game";
import messages from "../messages/en.json";
import type { Options, State } from "./state";

export const about = {
  id: "werewolves",
  messages,
  name: messages.name,
  tagline: messages.tagline,
  icon: "icon.svg",
  players: { min: 5, max: 16 },
  options: {
    day_seconds: {
      type: "integer",
      title: messages["word.day_seconds"],
      minimum: 20,
      maximum: 1800,
      default: 240,
    },
    night_seconds: {
      type: "integer",
      title: messages["word.night_seconds"],
      minimum: 10,
      maximum: 600,
      default: 60,
    },
    reveal_roles: { type: "boolean", title: messages["word.reveal_roles"], default: true },
  },
  rules: messages.rules,
} satisfies Partial<Game<State, Options>>;
