import { m } from "#messages";
import type { Ending, Event, Finding, Seat } from "./types";
import { aToken } from "./words";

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
      return m.habitat_name_found_creature_on_space({ name: name(ending), space: ending.space });
    case "keeper_silent":
      return m.habitat_name_s_keeper_did_not_answer({ name: name(ending) });
    case "keeper_left":
      return m.habitat_name_left_with_their_clue({ name: name(ending) });
    case "map_closed":
      return m.habitat_cubes_have_closed_map_and_nobody();
    case "stopped":
      return m.habitat_game_was_stopped_before_anyone();
  }
}

export function findingInWords(finding: Finding, name: Namer): string {
  const [who, space] = [name({ seat: finding.seat }), finding.space ?? ""];
  return {
    false_answer: m.habitat_who_gave_false_answer_about({ who, space }),
    false_placement: m.habitat_who_placed_false_token_on_space({ who, space }),
    false_no_space: m.habitat_who_claimed_to_have_no_space({ who, space }),
    not_opened: m.habitat_who_did_not_open_their({ who }),
  }[finding.fault];
}

function sentence(event: Event, before: Event | undefined, name: Namer): string | undefined {
  switch (event.type) {
    case "questioned":
      return m.habitat_name_asked_name2_about_space({
        name: name(event),
        name2: name(event.target),
        space: event.space,
      });
    case "searched":
      return m.habitat_name_searched_space({ name: name({ seat: event.by.seat }), space: event.space });
    case "placed":
      if (before?.type === "asked")
        return event.kind === "disc"
          ? m.habitat_name_could_be({ name: name(event) })
          : m.habitat_name_no({ name: name(event) });
      if (event.kind === "disc" && before?.type !== "owed") return undefined;
      return m.habitat_name_put_token_on_space({
        name: name(event),
        token: aToken(event.kind),
        space: event.space,
      });
    case "placed_none":
      return m.habitat_name_had_no_space_for_token({ name: name(event), token: aToken(event.kind) });
    case "skipped":
      return m.habitat_name_was_skipped({ name: name(event) });
    case "absent":
      return m.habitat_name_is_away({ name: name(event) });
    case "returned":
      return m.habitat_name_is_back({ name: name(event) });
    case "left":
      return m.habitat_name_left({ name: name(event) });
    case "extended":
      return m.habitat_name_chose_to_wait_longer({ name: name(event) });
    case "ended":
      return endingInWords(event.ending, name);
    default:
      return undefined;
  }
}
