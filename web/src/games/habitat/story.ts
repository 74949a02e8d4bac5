import type { Ending, Event, Finding, Seat } from "./types";

export interface Entry {
  key: number;
  event: Event;
}

/** Names a seat or, given `clue`, one of its sets of tokens. */
export type Namer = (who: { seat: Seat; clue?: number }) => string;

/** These events can come between a question and its answer. */
const INTERRUPTIONS: Event["type"][] = ["absent", "returned", "left", "host_changed", "extended"];

/** One paragraph for each turn, oldest first, from the key `first` on. */
export function tell(history: Entry[], name: Namer, first = 0): { key: number; text: string }[] {
  const turns: { key: number; text: string }[] = [];
  let fresh = true;
  let before: Event | undefined;
  history.forEach(({ key, event }) => {
    fresh ||= event.type === "turn_began" || event.type === "ended";
    const text = sentence(event, before, name);
    if (!INTERRUPTIONS.includes(event.type)) before = event;
    if (!text || key < first) return;
    const current = turns.at(-1);
    if (fresh || !current) turns.push({ key, text });
    else current.text += ` ${text}`;
    fresh = false;
  });
  return turns;
}

export function endingInWords(ending: Ending, name: Namer): string {
  switch (ending.reason) {
    case "found":
      return `${name(ending)} found the creature on ${ending.space}.`;
    case "keeper_silent":
      return `${name(ending)}’s keeper did not answer in time, so the puzzle cannot be solved.`;
    case "keeper_left":
      return `${name(ending)} left with their clue, so the puzzle cannot be solved.`;
    case "map_closed":
      return "Cubes have closed the map, and nobody found the creature.";
    case "stopped":
      return "The game was stopped before anyone found the creature.";
  }
}

export function findingInWords({ seat, fault, space }: Finding, name: Namer): string {
  const what = {
    false_answer: `gave a false answer about ${space}`,
    false_placement: `placed a false token on ${space}`,
    false_no_space: `claimed to have no space for a token, but had ${space}`,
    not_opened: "did not open their clue",
  }[fault];
  return `${name({ seat })} ${what}.`;
}

function sentence(event: Event, before: Event | undefined, name: Namer): string | undefined {
  switch (event.type) {
    case "questioned":
      return `${name(event)} asked ${name(event.target)} about ${event.space}.`;
    case "searched":
      return `${name({ seat: event.by.seat })} searched ${event.space}.`;
    case "placed":
      if (before?.type === "asked") return `${name(event)}: ${event.kind === "disc" ? "could be" : "no"}.`;
      if (event.kind === "disc" && before?.type !== "owed") return undefined;
      return `${name(event)} put a ${event.kind} on ${event.space}.`;
    case "placed_none":
      return `${name(event)} had no space for a ${event.kind}.`;
    case "skipped":
      return `${name(event)} was skipped.`;
    case "absent":
      return `${name(event)} is away.`;
    case "returned":
      return `${name(event)} is back.`;
    case "left":
      return `${name(event)} left.`;
    case "extended":
      return `${name(event)} chose to wait longer.`;
    case "ended":
      return endingInWords(event.ending, name);
    default:
      return undefined;
  }
}
