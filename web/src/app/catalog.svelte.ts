import type { GameSummary, RoomLobby } from "@parlor/client";
import { m } from "#messages";
import type { GameCard, GameModule, GameTypes } from "../games/game";
import Icon from "../generic/Icon.svelte";

import { capitalised } from "./formats";
import { translatedSummary } from "./game-words.svelte";
import { retryRead } from "./retry";
import { session } from "./session.svelte";
import { explain } from "./explain.svelte";
import { toasts } from "./toasts.svelte";

export type AnyGame = GameModule<GameTypes>;

const cards = import.meta.glob<GameCard>("../games/*/card.ts", { eager: true, import: "default" });
const modules = import.meta.glob<AnyGame>("../games/*/index.ts", { import: "default" });

/** The server's games, joined with the game folders in this build. A game without a folder gets the generic table. */
class Catalog {
  #games = $state.raw<GameSummary[]>();
  #publicUrl = $state<string | null>(null);
  /** The games that bring a table of their own. */
  readonly #tables: Promise<string[]>;
  /** Whether the server is in development mode. Undefined until it has answered. */
  dev = $state<boolean>();

  /** Undefined until the server has answered. */
  readonly playable = $derived(this.#games?.map((game) => this.#translated(game)));
  /** The origin to use in links that are shared with other people. */
  readonly origin = $derived(this.#publicUrl?.replace(/\/$/, "") ?? location.origin);

  constructor() {
    this.#tables = retryRead(() => Promise.all([session.api.games(), session.api.server()])).then(
      ([games, server]) => {
        this.#games = games;
        this.#publicUrl = server.public_url;
        this.dev = server.dev;
        return server.tables;
      },
      (error) => {
        void explain(error).then(toasts.show);
        return [];
      },
    );
  }

  /** Games that run as services come and go. After a failure the list stays as it is. */
  async refresh(): Promise<void> {
    this.#games = await session.api.games().catch(() => this.#games);
  }

  /** The server may have been started again with another address. */
  async refreshOrigin(): Promise<void> {
    const server = await session.api.server().catch(() => undefined);
    if (server) this.#publicUrl = server.public_url;
  }

  summary(game: string): GameSummary | undefined {
    const found = this.#games?.find(({ id }) => id === game);
    return found && this.#translated(found);
  }

  name(game: string): string {
    return this.summary(game)?.name ?? capitalised(game.replaceAll("_", " "));
  }

  title({ game, options }: Pick<RoomLobby, "game" | "options">): string {
    if (this.isPractice({ game, options })) return m.game_practice({ game: this.name(game) });
    return this.card(game).title?.(options) ?? this.name(game);
  }

  isPractice({ game, options }: Pick<RoomLobby, "game" | "options">): boolean {
    const wanted = Object.entries(this.card(game).practice ?? {});
    return (
      wanted.length > 0 && wanted.every(([key, value]) => (options as Record<string, unknown>)[key] === value)
    );
  }

  card(game: string): GameCard {
    return cards[`../games/${game}/card.ts`] ?? { tagline: this.summary(game)?.tagline ?? "", Icon };
  }

  async load(game: string): Promise<AnyGame> {
    const module = await (modules[`../games/${game}/index.ts`]?.() ??
      import("../generic").then((generic) => generic.default));
    if (!(await this.#tables).includes(game)) return module;
    return { ...module, ...(await import("../outside")).default };
  }

  #translated(game: GameSummary): GameSummary {
    return {
      ...translatedSummary(game),
      ...(cards[`../games/${game.id}/card.ts`]?.name && { name: this.card(game.id).name }),
    };
  }
}

export const catalog = new Catalog();
