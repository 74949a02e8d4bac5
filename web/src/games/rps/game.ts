import type { Action, Event, Options, Timer, View } from "./types";

export interface Rps {
  options: Options;
  view: View;
  action: Action;
  event: Event;
  timer: Timer;
}
