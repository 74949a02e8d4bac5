import { defineGame } from "@parlor/game";

export interface State {
  /** Everyone sees this. */
  shared: { guessed: number[] };
  /** Each seat sees its own entry. */
  own: Record<number, { hint: string }>;
  /** Nobody sees this. */
  secret: { number: number };
}

const NUMBERS = Array.from({ length: 20 }, (_, index) => index + 1);

export default defineGame<State>({
  id: "my-game",
  name: "My game",
  tagline: "Find the number before the others do.",
  icon: "🔢",
  rules: "Take turns to guess a number from 1 to 20. Only you are told whether it is higher or lower.",
  players: { min: 2, max: 6 },
  turns: { seconds: 60 },

  setup: ({ random }) => ({ shared: { guessed: [] }, own: {}, secret: { number: random.pick(NUMBERS) } }),

  moves: {
    guess: {
      onTurn: true,
      offers: ({ shared }) =>
        NUMBERS.filter((it) => !shared.guessed.includes(it)).map((number) => ({ number })),
      play({ state, seat, name, narrate, endTurn, finish }, { number }: { number: number }) {
        narrate(`${name(seat)} guesses ${number}.`);
        if (number === state.secret.number) return finish({ winners: [seat] });
        state.shared.guessed.push(number);
        state.own[seat] = {
          hint: `It is ${number < state.secret.number ? "higher" : "lower"} than ${number}.`,
        };
        endTurn();
      },
    },
  },
});
