import type { Action, Event, Options, Timer, View } from "./types";

export interface Habitat {
  options: Options;
  view: View;
  action: Action;
  event: Event;
  timer: Timer;
}
