import type { BoardProps } from "boardgame.io/react";
import { createElement, type ComponentType, type ReactElement } from "react";
import type { AdaptedState, CALL_EVENT } from "./boardgame";
import { act, useMoment, type Moment } from "./react";
import type { Action } from "./types";

/** Only the type is imported, so that the screen does not bundle the reducer. */
const EVENT: typeof CALL_EVENT = "call_event";

const moves = dispatchers((type, args) => ({ type, args }));
const events = dispatchers((name, args) => ({ type: EVENT, name, args }));

/** Wraps a boardgame.io board in a component that gives it its usual props. */
export function withBoardProps<G>(Board: ComponentType<BoardProps<G>>): () => ReactElement | null {
  return function ParlorBoard() {
    const moment = useMoment<Moment<AdaptedState>>();
    if (!moment) return null;
    const { view, seat, names, away, legal } = moment;
    const [{ ctx, seats }, { G, plugins }] = [view.shared, view.own ?? view.shared];
    const props = {
      ...{ G, ctx, plugins, moves, events },
      playerID: seat === null ? null : `${seats.indexOf(seat)}`,
      isActive: legal.length > 0,
      isConnected: true,
      isMultiplayer: true,
      matchID: "parlor",
      matchData: seats.map((seat, id) => ({
        id,
        name: names[seat] ?? undefined,
        isConnected: !away.includes(seat),
      })),
      log: [],
      chatMessages: [],
      ...Object.fromEntries(
        ["undo", "redo", "reset", "sendChatMessage"].map((name) => [name, () => unsupported(name)]),
      ),
    };
    return createElement(Board, props as unknown as BoardProps<G>);
  };
}

function dispatchers(actionOf: (name: string, args: unknown[]) => Action): BoardProps["moves"] {
  const made: BoardProps["moves"] = Object.create(null) as BoardProps["moves"];
  const get = (_: unknown, name: string | symbol) =>
    typeof name === "string"
      ? (made[name] ??= (...args: unknown[]) => void act(actionOf(name, args)))
      : undefined;
  return new Proxy<BoardProps["moves"]>(made, { get });
}

function unsupported(name: string): void {
  console.warn(`Parlor has no ${name}.`);
}
