import { readable, type Readable } from "svelte/store";
import { onMoment, type Moment } from "./screen";
import type { State } from "./types";

export { act, type Moment } from "./screen";

/** A store of the present moment. It holds undefined until Parlor has sent the first. */
export function momentStore<M extends Moment<State, unknown, unknown> = Moment>(): Readable<M | undefined> {
  return readable<M | undefined>(undefined, (set) => onMoment<M>(set));
}
