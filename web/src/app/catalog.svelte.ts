import type { GameSummary, RoomLobby } from "@parlor/client";
import type { GameCard, GameModule, GameTypes } from "../games/game";
import { persist } from "./persist";
import { session } from "./session.svelte";
import { explain } from "./task.svelte";
import { toasts } from "./toasts.svelte";

export type AnyGame = GameModule<GameTypes>;

const cards = import.meta.glob<GameCard>("../games/*/card.ts", { eager: true, import: "default" });
const modules = import.meta.glob<AnyGame>("../games/*/index.ts", { import: "default" });

/** What this server offers, joined with the game folders in this build. */
class Catalog {
  #games = $state.raw<GameSummary[]>();
  #publicUrl = $state<string | null>(null);

  /** Undefined until the server has answered. */
  readonly playable = $derived(this.#games?.filter(({ id }) => this.card(id)));
  /** Where links for other people point. */
  readonly origin = $derived(this.#publicUrl?.replace(/\/$/, "") ?? location.origin);

  constructor() {
    persist(() => Promise.all([session.api.games(), session.api.server()])).then(
      ([games, server]) => {
        this.#games = games;
        this.#publicUrl = server.public_url;
      },
      (error) => toasts.show(explain(error)),
    );
  }

  summary(game: string): GameSummary | undefined {
    return this.#games?.find(({ id }) => id === game);
  }

  name(game: string): string {
    return this.summary(game)?.name ?? "Game";
  }

  title({ game, options }: RoomLobby): string {
    return this.card(game)?.title?.(options) ?? this.name(game);
  }

  card(game: string): GameCard | undefined {
    return cards[`../games/${game}/card.ts`];
  }

  load(game: string): Promise<AnyGame> {
    return modules[`../games/${game}/index.ts`]?.() ?? Promise.reject(new Error(`No table for ${game}`));
  }
}

export const catalog = new Catalog();
