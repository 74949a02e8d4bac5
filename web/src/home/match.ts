import { roomPath, router } from "../app/router.svelte";
import { session } from "../app/session.svelte";

/** Goes to a table with whoever else wants to play. `name` is for someone who has none yet. */
export async function playWithAnyone(game: string, name: string): Promise<void> {
  await session.identify(name);
  router.go(roomPath(await session.api.match(game)));
}
