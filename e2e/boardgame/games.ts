// Ordinary boardgame.io games, which know nothing of Parlor.
import type { Game } from "boardgame.io";
import { INVALID_MOVE, Stage, TurnOrder } from "boardgame.io/core";

export interface Heap {
  sticks: number;
}

/** Whoever takes the last stick wins. A player takes one at a time, up to three, and ends their own turn. */
export const nim: Game<Heap> = {
  name: "nim",
  setup: () => ({ sticks: 7 }),
  turn: { minMoves: 1, maxMoves: 3 },
  events: { endGame: false },
  moves: {
    take: ({ G }, count: number) => (count === 1 ? void G.sticks-- : INVALID_MOVE),
  },
  endIf: ({ G, ctx }) => (G.sticks === 0 ? { winner: ctx.currentPlayer } : undefined),
  ai: {
    enumerate: (_, ctx) => [{ move: "take", args: [1] }, ...(ctx.numMoves ? [{ event: "endTurn" }] : [])],
  },
};

interface Market {
  deck?: number[];
  hands: Record<string, number[]>;
  scores: Record<string, number>;
  passed: Record<string, number>;
  rolls: number[];
}

/** Everyone passes a card on at once. Then, in turn, each plays a card with a die, and a six makes the others discard. */
export const market: Game<Market> = {
  name: "Night-Market",
  seed: "fixed, so that both engines deal alike",
  minPlayers: 3,
  maxPlayers: 3,
  setup({ ctx, random }) {
    const deck = random.Shuffle(Array.from({ length: 30 }, (_, index) => index + 1));
    const each = <T>(make: () => T) => Object.fromEntries(ctx.playOrder.map((id) => [id, make()]));
    return { hands: each(() => deck.splice(0, 6)), deck, scores: each(() => 0), passed: {}, rolls: [] };
  },
  playerView: ({ G: { hands, scores, rolls }, playerID }) => ({
    scores,
    rolls,
    hands: playerID ? { [playerID]: hands[playerID] } : {},
  }),
  phases: {
    pass: {
      start: true,
      next: "play",
      turn: { activePlayers: { all: Stage.NULL as string, minMoves: 1, maxMoves: 1 } },
      moves: {
        pass: {
          client: false,
          move: ({ G, playerID }, card: number) =>
            drop(G, playerID, card) ? void (G.passed[playerID] = card) : INVALID_MOVE,
        },
      },
      endIf: ({ G }) => Object.keys(G.passed).length === 3,
      onEnd({ G }) {
        for (const [id, card] of Object.entries(G.passed)) G.hands[(Number(id) + 1) % 3]!.push(card);
      },
    },
    play: {
      turn: {
        order: TurnOrder.RESET,
        stages: {
          discard: {
            moves: {
              discard: {
                client: false,
                move: ({ G, playerID }, card: number) => (drop(G, playerID, card) ? undefined : INVALID_MOVE),
              },
            },
          },
        },
      },
      moves: {
        play: {
          client: false,
          move({ G, playerID, random, events }, card: number) {
            if (!drop(G, playerID, card)) return INVALID_MOVE;
            G.rolls.push(random.D6());
            G.scores[playerID]! += card * G.rolls.at(-1)!;
            G.hands[playerID]!.push(...G.deck!.splice(0, 1));
            if (G.rolls.at(-1)! < 5) events.endTurn();
            else events.setActivePlayers({ others: "discard", minMoves: 1, maxMoves: 1 });
          },
        },
      },
    },
  },
  endIf({ G }) {
    if (Object.values(G.hands).every((hand) => hand.length > 0)) return undefined;
    return {
      winners: Object.keys(G.scores).filter((id) => G.scores[id] === Math.max(...Object.values(G.scores))),
    };
  },
  ai: {
    enumerate: (G, ctx, id) =>
      G.hands[id]!.map((card) => ({ move: ctx.activePlayers?.[id] ?? ctx.phase, args: [card] })),
  },
};

function drop({ hands }: Market, id: string, card: number): boolean {
  const index = hands[id]!.indexOf(card);
  return index >= 0 && hands[id]!.splice(index, 1).length > 0;
}
