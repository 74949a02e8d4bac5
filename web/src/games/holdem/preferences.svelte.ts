import { recall, remember } from "../../app/storage";
import { suitOf } from "./suits";
import type { Card } from "./types";

let sound = $state(recall("sound") !== "off");
let fourColours = $state(recall("deck") === "four-colour");

/** What this browser remembers from one table to the next. */
export const preferences = {
  get sound() {
    return sound;
  },
  set sound(on) {
    sound = on;
    remember("sound", on ? null : "off");
  },
  get fourColours() {
    return fourColours;
  },
  set fourColours(on) {
    fourColours = on;
    remember("deck", on ? "four-colour" : null);
  },
};

export function inkOf(card: Card): string {
  const { colour, ownColour } = suitOf(card);
  return fourColours ? ownColour : colour;
}
