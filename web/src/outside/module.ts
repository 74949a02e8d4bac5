// The interface between the app and a game's own table. It is released, so keep it compatible: see docs/tables.md.
import type { Seat, Seq, Status } from "@parlor/client";
import type { Clock, GameTypes, TableProps } from "../games/game";

export interface TableModule {
  css?: string;
  mount?: (element: HTMLElement, host: { act: (action: unknown) => Promise<boolean> }) => Mounted | undefined;
}

export interface Mounted {
  update: (moment: Moment) => void;
  unmount?: () => void;
}

export interface Moment {
  seq: Seq;
  status: Status;
  view: unknown;
  legal: unknown[];
  seat: Seat | null;
  /** The names are by seat, with null for an empty one. */
  names: (string | null)[];
  options: unknown;
  events: unknown[];
  clocks: Clock<unknown>[];
}

/** Returns a copy, so that a table cannot change the app's own state. */
export function momentOf(props: TableProps<GameTypes>): Moment {
  const { seq, view, legal, seat, options, clocks, history, lobby } = props;
  const nameAt = (place: Seat) => lobby.members.find((member) => member.seat === place)?.name ?? null;
  const names = Array.from({ length: lobby.seats }, (_, place) => nameAt(place));
  const events = history.map(({ event }) => event);
  const moment = { seq, status: lobby.status, view, legal, seat, names, options, events, clocks };
  return JSON.parse(JSON.stringify(moment)) as Moment;
}

/** Mounts in a shadow root, which keeps the table's styles and ids apart from the app's. */
export function mountIn(
  holder: HTMLElement,
  module: TableModule,
  act: (action: unknown) => Promise<boolean>,
): Mounted {
  if (typeof module.mount !== "function") throw new Error("The module exports no function `mount`.");
  const element = document.createElement("div");
  element.style.cssText = "display: grid; min-height: 100%";
  const root = holder.attachShadow({ mode: "open" });
  root.append(element);
  // The content security policy refuses a <style> element, but not a sheet that a script has built.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(module.css ?? "");
  root.adoptedStyleSheets = [sheet];
  const mounted = module.mount(element, { act });
  if (typeof mounted?.update !== "function") throw new Error("`mount` must return { update }.");
  return mounted;
}
