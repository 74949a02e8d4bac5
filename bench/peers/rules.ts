// Endless rock-paper-scissors for the peers, with as much in its view as Parlor's has.

export const HANDS = ["rock", "paper", "scissors"] as const;
export type Hand = (typeof HANDS)[number];

export interface State {
  round: number;
  scores: [number, number];
  hands: [Hand | null, Hand | null];
  last: Hand[] | null;
}

export interface View {
  round: number;
  thrown: boolean[];
}

export const setUp = (): State => ({ round: 1, scores: [0, 0], hands: [null, null], last: null });

export function play(state: State, seat: number, hand: Hand): boolean {
  if (!HANDS.includes(hand) || state.hands[seat] !== null) return false;
  state.hands[seat] = hand;
  const [first, second] = state.hands;
  if (first && second) {
    const lead = (HANDS.indexOf(first) - HANDS.indexOf(second) + 3) % 3;
    if (lead > 0) state.scores[lead === 1 ? 0 : 1] += 1;
    Object.assign(state, { round: state.round + 1, hands: [null, null], last: [first, second] });
  }
  return true;
}

export const view = ({ hands, ...open }: State): View => ({ ...open, thrown: hands.map(Boolean) });

export const boardgame = {
  name: "rps",
  setup: setUp,
  turn: { activePlayers: { all: null } },
  playerView: ({ G }: { G: State }): View => view(G),
  disableUndo: true,
  moves: {
    toss: {
      client: false,
      redact: true,
      // Or the second of two simultaneous throws would be dropped.
      ignoreStaleStateID: true,
      move: ({ G, playerID }: { G: State; playerID: string }, hand: Hand): string | undefined =>
        play(G, Number(playerID), hand) ? undefined : "INVALID_MOVE",
    },
  },
};
