import { roomPath, router } from "../app/router.svelte";
import { session } from "../app/session.svelte";

/** Joins a room through matchmaking, and opens it. `name` is used only if there is no user yet. */
export async function playWithAnyone(game: string, name: string): Promise<void> {
  await session.identify(name);
  router.go(roomPath(await session.api.match(game)));
}
