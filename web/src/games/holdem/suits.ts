import { m } from "#messages";

/** Each outline fills a square of 100. `ownColour` is for the four-colour deck. */
export const suits = {
  c: {
    name: m.holdem_clubs(),
    colour: "#1c1a1f",
    ownColour: "#14753a",
    path: "M50 2a23 23 0 0 0-19 36A23 23 0 1 0 45 70c0 13-4 21-13 28h36c-9-7-13-15-13-28a23 23 0 1 0 14-32A23 23 0 0 0 50 2Z",
  },
  d: {
    name: m.holdem_diamonds(),
    colour: "#c81e2b",
    ownColour: "#1659c7",
    path: "M50 0Q68 28 90 50 68 72 50 100 32 72 10 50 32 28 50 0Z",
  },
  h: {
    name: m.holdem_hearts(),
    colour: "#c81e2b",
    ownColour: "#c81e2b",
    path: "M50 97C38 76 3 57 3 31 3 15 14 5 27 5c11 0 20 7 23 18C53 12 62 5 73 5c13 0 24 10 24 26 0 26-35 45-47 66Z",
  },
  s: {
    name: m.holdem_spades(),
    colour: "#1c1a1f",
    ownColour: "#1c1a1f",
    path: "M50 1C39 21 5 37 5 60c0 13 10 21 21 21 8 0 15-4 19-10 0 12-4 20-13 27h36c-9-7-13-15-13-27 4 6 11 10 19 10 11 0 21-8 21-21C95 37 61 21 50 1Z",
  },
};

export function suitOf(card: string) {
  return suits[card.charAt(1) as keyof typeof suits];
}
