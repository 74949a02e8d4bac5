// Runs a boardgame.io game through that project's own reducer: see docs/boardgame-io.md.
import type { Ctx, Game as Original, State as Whole } from "boardgame.io";
import { CreateGameReducer, InitializeGame, ProcessGameConfig } from "boardgame.io/internal";
import type { Context, Game, Move, Offer, Options, Seat, Viewpoint } from "./types";

/** The move by which a board calls an event, such as `endTurn`. */
export const CALL_EVENT = "call_event";

export interface Seen {
  G: unknown;
  plugins: Record<string, { data: unknown }>;
}

export interface AdaptedState {
  /** `seats` has the seat of each playerID. */
  shared: Seen & { ctx: Ctx; seats: Seat[] };
  /** Null where a seat sees what a spectator does. */
  own: Record<Seat, Seen | null>;
  secret: Pick<Whole<unknown>, "G" | "ctx" | "plugins" | "_stateID">;
}

type About = Partial<Pick<Game, "id" | "name" | "players" | "tagline" | "icon" | "rules" | "options">>;
type Step = { move?: string; event?: string; args?: unknown[] };
type Dispatched = {
  type: "MAKE_MOVE" | "GAME_EVENT";
  payload: { type: string; args: unknown[]; playerID: string };
};

const ARGS = { type: "array", title: "Arguments" } as const;

/** `about` adds what a boardgame.io game does not say of itself. The room's options are its `setupData`. */
export function fromBoardgameIo<G, Plugins extends Record<string, unknown>, Data>(
  typed: Original<G, Plugins, Data>,
  about: About = {},
): Game<AdaptedState> {
  const original = typed as unknown as Original<unknown, Record<string, unknown>, Options | undefined>;
  const game = ProcessGameConfig({ ...original, disableUndo: true });
  const reduce = CreateGameReducer({ game });
  const listed = new WeakMap<object, Step[]>();

  function seenBy({ G, ctx, plugins }: AdaptedState["secret"], playerID: string | null): Seen {
    const shown = (original.plugins ?? []).map(({ name, playerView }): [string, { data: unknown }] => {
      const data: unknown = plugins[name]?.data;
      return [name, { data: playerView ? playerView({ G, ctx, game, data, playerID }) : data }];
    });
    return { G: game.playerView?.({ G, ctx, playerID }), plugins: Object.fromEntries(shown) };
  }

  function publish({ G, ctx, plugins, _stateID }: Whole<unknown>, seats: Seat[]): AdaptedState {
    const secret = { G, ctx, plugins, _stateID };
    const hasSecrets = original.playerView ?? original.plugins?.length;
    const own = seats.map((seat, id) => [seat, hasSecrets ? seenBy(secret, `${id}`) : null] as const);
    // boardgame.io's own server also stores and sends its state as JSON.
    const state = { shared: { ...seenBy(secret, null), ctx, seats }, own: Object.fromEntries(own), secret };
    return JSON.parse(JSON.stringify(state)) as AdaptedState;
  }

  /** `enumerate` is given only the player's view, so that the list gives nothing away. */
  function enumerate({ shared, own }: Viewpoint<AdaptedState>, playerID: string): Step[] {
    try {
      return (original.ai?.enumerate((own ?? shared).G, shared.ctx, playerID) ?? []).map((step) => {
        if (!("payload" in step)) return step;
        const [type, args] = [step.payload.type, step.payload.args as unknown[] | undefined];
        return step.type === "MAKE_MOVE" ? { move: type, args } : { event: type, args };
      });
    } catch (error) {
      console.warn("ai.enumerate needs more than this player may see:", error);
      return [];
    }
  }

  /** The listed moves, and then one for any other arguments. That is awaited only if nothing is listed. */
  function offers(seen: Viewpoint<AdaptedState>, move?: string): Offer[] {
    const [{ ctx, seats }, { flow }] = [seen.shared, game];
    const playerID = `${seats.indexOf(seen.seat)}`;
    if (!flow.isPlayerActive(null, ctx, playerID) || (move && !flow.getMove(ctx, move, playerID))) return [];
    const steps = listed.get(seen) ?? enumerate(seen, playerID);
    listed.set(seen, steps);
    const own = steps.filter((step) => (move ? step.move === move : step.event));
    const open = { optional: steps.length > 0 || !move };
    return [...own.map(({ event, args }) => ({ name: event, args: args ?? [] })), open];
  }

  function dispatch(
    context: Context<AdaptedState> & { seat: Seat },
    type: Dispatched["type"],
    name: string,
    args: unknown[],
  ) {
    const { state, seat, refuse, narrate } = context;
    const action: Dispatched = {
      type,
      payload: { type: name, args, playerID: `${state.shared.seats.indexOf(seat)}` },
    };
    const next = reduce({ ...state.secret, _undo: [], _redo: [] }, action as Parameters<typeof reduce>[1]);
    if (next.transients?.error) refuse("That move is not allowed.");
    Object.assign(state, publish(next, state.shared.seats));
    narrate(`${context.name(seat)}: ${name}`);
    finishIfOver(context, state);
  }

  const moves = game.moveNames.map((name): [string, Move<AdaptedState>] => [
    name,
    {
      input: { args: ARGS },
      offers: (seen) => offers(seen, name),
      play: (context, { args }: { args: unknown[] }) => dispatch(context, "MAKE_MOVE", name, args),
    },
  ]);
  const events = game.flow.enabledEventNames;
  const callEvent: Move<AdaptedState> = {
    input: { name: { enum: events, title: "Event" }, args: ARGS },
    offers: (seen) => offers(seen),
    play: (context, { name, args }: { name: string; args: unknown[] }) =>
      dispatch(context, "GAME_EVENT", name, args),
  };
  const min = original.minPlayers ?? Math.min(2, original.maxPlayers ?? 2);

  return {
    id: (original.name ?? "game").toLowerCase().replace(/[^a-z0-9_-]+/g, "-"),
    name: original.name ?? "Game",
    players: { min, max: original.maxPlayers ?? Math.max(min, 2) },
    ...about,
    setup(context) {
      const { seats, options, random, refuse } = context;
      const setupData = Object.keys(options).length > 0 ? options : undefined;
      const problem = original.validateSetupData?.(setupData, seats.length);
      if (problem) refuse(problem);
      const seed = original.seed ?? [0, 1, 2].map(() => random.below(2 ** 31)).join("-");
      const state = publish(
        InitializeGame({ game: { ...game, seed }, numPlayers: seats.length, setupData }),
        seats,
      );
      finishIfOver(context, state);
      return state;
    },
    moves: { ...Object.fromEntries(moves), ...(events.length > 0 && { [CALL_EVENT]: callEvent }) },
  };
}

function finishIfOver({ finish }: Pick<Context, "finish">, { shared: { ctx, seats } }: AdaptedState): void {
  if (ctx.gameover === undefined) return;
  const { winner, winners } = (ctx.gameover ?? {}) as { winner?: unknown; winners?: unknown };
  const ids = [winners ?? winner ?? []].flat().map(String);
  finish({ winners: seats.filter((_, id) => ids.includes(`${id}`)) });
}
