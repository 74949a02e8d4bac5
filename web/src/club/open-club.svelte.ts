import {
  type ClubApi,
  type ClubBooks,
  type ClubChange,
  type ClubView,
  type NightSelection,
  type UserId,
} from "@parlor/client";
import { m } from "#messages";
import { shownName } from "../room/members";

/** The server names a club's first season in English. */
function withSeasonNames(view: ClubView): ClubView {
  const named = (name: string) => (name === "Season 1" ? m.club_season_number({ number: 1 }) : name);
  return { ...view, seasons: view.seasons.map((season) => ({ ...season, name: named(season.name) })) };
}

/** A club as one of its members sees it. `refresh` brings it up to date. */
export class OpenClub {
  view: ClubView;
  books: ClubBooks;
  /** Undefined follows the current season. */
  #season = $state<number | "all">();
  #game = $state<string>();
  /** What `books` was fetched for, so that it is fetched again only after a change. */
  #fetchedFor: string;
  #refreshes = 0;

  private constructor(
    readonly api: ClubApi,
    view: ClubView,
    books: ClubBooks,
  ) {
    this.view = $state.raw(withSeasonNames(view));
    this.books = $state.raw(books);
    this.#fetchedFor = JSON.stringify([view.version, this.selection]);
  }

  static async load(api: ClubApi, id: string): Promise<OpenClub> {
    const view = await api.club(id);
    return new OpenClub(api, view, await api.books(id, { season: view.seasons.at(-1)?.id }));
  }

  get id(): string {
    return this.view.id;
  }

  get isAdmin(): boolean {
    return this.view.role === "admin";
  }

  get selection(): NightSelection {
    return this.#selectionIn(this.view);
  }

  readonly #names = $derived.by(() =>
    Object.fromEntries(this.books.people.map(({ id, name }) => [id, shownName(name)])),
  );

  nameOf = (person: UserId): string => this.#names[person] ?? "…";

  /** Whether the reader may mark, or undo, a payment between these two. */
  mayRecord({ from, to }: { from: UserId; to: UserId }): boolean {
    return this.isAdmin || from === this.view.you || to === this.view.you;
  }

  /** `force` also fetches the books when only a name may have changed. */
  refresh = async ({ force } = { force: false }): Promise<void> => {
    const turn = ++this.#refreshes;
    const view = await this.api.club(this.id);
    const selection = this.#selectionIn(view);
    const wanted = JSON.stringify([view.version, selection]);
    const books =
      force || wanted !== this.#fetchedFor ? await this.api.books(this.id, selection) : this.books;
    // A slow answer must not replace a later one.
    if (turn === this.#refreshes)
      [this.view, this.books, this.#fetchedFor] = [withSeasonNames(view), books, wanted];
  };

  async select(season: number | "all", game?: string): Promise<void> {
    [this.#season, this.#game] = [season, game];
    await this.refresh();
  }

  /** Waits for a write, and shows the club as it is then. A refusal may mean that the page was out of date. */
  async after(write: Promise<unknown>): Promise<void> {
    // If only the refresh fails, the write has still succeeded, and the next refresh shows it.
    await write.finally(() => this.refresh().catch(() => {}));
  }

  change(change: ClubChange): Promise<void> {
    if (change.type === "start_season") this.#season = undefined;
    return this.after(this.api.change(this.id, change));
  }

  #selectionIn({ seasons }: ClubView): NightSelection {
    const season = seasons.find(({ id }) => id === this.#season) ?? seasons.at(-1);
    return { season: this.#season === "all" ? undefined : season?.id, game: this.#game };
  }
}
