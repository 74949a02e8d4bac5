import { useEffect, useState } from "react";
import { onMoment, type Moment } from "./screen";
import type { State } from "./types";

export { act, type Moment } from "./screen";

/** The present moment. It is undefined until Parlor has sent the first. */
export function useMoment<M extends Moment<State, unknown, unknown> = Moment>(): M | undefined {
  const [moment, setMoment] = useState<M>();
  useEffect(() => onMoment<M>(setMoment), []);
  return moment;
}
