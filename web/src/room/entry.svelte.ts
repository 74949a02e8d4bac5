import type { RoomLobby } from "@parlor/client";
import { type AnyGame, catalog } from "../app/catalog.svelte";

/** How someone can get a seat, by the room and by its game. Call it while a component starts. */
export function waysToSit(lobby: () => RoomLobby) {
  let module = $state.raw<AnyGame>();
  // The room itself reports a table that does not load.
  catalog.load(lobby().game).then(
    (loaded) => (module = loaded),
    () => {},
  );
  return () => {
    const { status, current_options, options, joinable, waiting } = lobby();
    const { isClosed, notice } =
      (status === "playing" && module?.lateEntry?.(current_options ?? options)) || {};
    return { mayJoin: joinable && !isClosed, hasWaitingList: waiting !== undefined && !isClosed, notice };
  };
}
