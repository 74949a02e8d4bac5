import type { Game } from "@parlor/game";
import type { Options, State } from "./state";

export const about = {
  id: "werewolves",
  name: "Werewolves",
  tagline: "Someone at this table is lying.",
  icon: "icon.svg",
  players: { min: 5, max: 16 },
  options: {
    day_seconds: { type: "integer", title: "Seconds for a day", minimum: 20, maximum: 1800, default: 240 },
    night_seconds: { type: "integer", title: "Seconds for a night", minimum: 10, maximum: 600, default: 60 },
    reveal_roles: { type: "boolean", title: "Show the role of whoever is out", default: true },
  },
  rules: `Some of you are secretly werewolves. The village wins when every werewolf is out. The werewolves win when they are as many as all the others. Nobody needs to moderate.

# At night
Everyone chooses someone on their phone, so tapping gives nobody away.

- The werewolves choose a victim. They see each other's choices, and can chat. If they disagree, most votes win, and a tie is drawn by lot.
- The seer chooses someone, and learns at dawn whether that is a werewolf.
- The doctor protects someone from the werewolves, and may choose themselves, but never the same person two nights running.
- A villager notes a suspect. Only they see that.

# By day
Talk, accuse and bluff. Then vote someone out, or vote for nobody. Votes are open, and can be changed until everyone has voted or the time is up. After a tie, nobody is out.

# When you are out
You see every role, and can chat only with the others who are out. Say nothing aloud. You still win if your side does.

# How many werewolves
There is one among 5 or 6 players, two from 7, three from 12, and four among 16.`,
} satisfies Partial<Game<State, Options>>;
