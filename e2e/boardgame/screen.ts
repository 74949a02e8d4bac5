import { withBoardProps } from "@parlor/game/boardgame-react";
import type { BoardProps } from "boardgame.io/react";
import { createElement as element } from "react";
import { createRoot } from "react-dom/client";
import type { Heap } from "./games";

function Board({ G, ctx, moves, events, isActive, playerID, matchData }: BoardProps<Heap>) {
  const button = (text: string, onClick: () => void) =>
    element("button", { disabled: !isActive, onClick }, text);
  const takeAndPass = () => {
    moves["take"]?.(1);
    events.endTurn?.();
  };
  return element(
    "main",
    null,
    element("h1", null, `${G.sticks} sticks`),
    element(
      "p",
      null,
      `You are ${playerID}, and ${matchData?.[Number(ctx.currentPlayer)]?.name} is to move.`,
    ),
    button("Take one", () => moves["take"]?.(1)),
    button("Take two", () => moves["take"]?.(2)),
    button("Take and pass", takeAndPass),
  );
}

createRoot(document.querySelector("div")!).render(element(withBoardProps(Board)));
