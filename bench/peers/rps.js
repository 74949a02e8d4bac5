// Endless rock-paper-scissors as a Parlor script, with as much in its view as the peers have.

const HANDS = ["rock", "paper", "scissors"];
const THROWS = HANDS.map((hand) => ({ hand }));

/** @typedef {{ round: number, scores: number[], thrown: boolean[], last: string[] | null }} Shared */
/** @type {import("../../packages/game/src/types").Game<{ shared: Shared, own: Record<number, { hand: string | null }> }>} */
export default {
  id: "script-rps",
  name: "Rock-paper-scissors",
  players: { min: 2, max: 2 },
  setup: () => ({
    shared: { round: 1, scores: [0, 0], thrown: [false, false], last: null },
    own: { 0: { hand: null }, 1: { hand: null } },
  }),
  moves: {
    throw: {
      offers: ({ own }) => (own.hand ? [] : THROWS),
      play({ state, seat }, /** @type {{ hand: string }} */ { hand }) {
        const { shared, own } = state;
        own[seat] = { hand };
        shared.thrown[seat] = true;
        const [first, second] = [own[0]?.hand, own[1]?.hand];
        if (!first || !second) return;
        const lead = (HANDS.indexOf(first) - HANDS.indexOf(second) + 3) % 3;
        const scores = shared.scores.map((score, seat) => score + Number(lead === seat + 1));
        state.shared = { round: shared.round + 1, scores, thrown: [false, false], last: [first, second] };
        state.own = { 0: { hand: null }, 1: { hand: null } };
      },
    },
  },
};
