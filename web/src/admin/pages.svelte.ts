import { Task } from "../app/task.svelte";

type Fetch<Item> = (cursor?: string) => Promise<[items: Item[], next: string | null]>;

/** A search may find nothing on many pages in a row, and then offers to go on. */
const MOST_EMPTY_PAGES = 20;

/** A list that the server gives a page at a time. */
export class Pages<Item> {
  /** This is undefined until the first page has come. */
  items = $state.raw<Item[]>();
  next = $state<string | null>(null);
  readonly task = new Task();
  readonly #fetch: Fetch<Item>;

  constructor(fetch: Fetch<Item>) {
    this.#fetch = fetch;
    void this.reload();
  }

  reload = () => this.#load([]);
  more = () => this.#load(this.items ?? [], this.next ?? undefined);

  #load(earlier: Item[], cursor?: string): Promise<void> {
    return this.task.run(async () => {
      let [items, next] = await this.#fetch(cursor);
      for (let count = 1; items.length === 0 && next && count < MOST_EMPTY_PAGES; count++)
        [items, next] = await this.#fetch(next);
      [this.items, this.next] = [[...earlier, ...items], next];
    });
  }
}
