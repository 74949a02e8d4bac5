import type { Action, Event, Options, Timer, View } from "./types";

export interface Fourplay {
  options: Options;
  view: View;
  action: Action;
  event: Event;
  timer: Timer;
}
