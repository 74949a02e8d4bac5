/** How the generic table reads a game in JavaScript. */
import type { RoomLobby } from "@parlor/client";
import { m } from "#messages";
import { translate } from "../app/game-words.svelte";
import { withNames } from "../room/story";
import { isFields, personAt, words, type Fields, type Names } from "./reading";

/** Puts the shared fields at the top level, beside a panel for each secret part. */
export function scriptFields(view: unknown, names: Names, script: RoomLobby): Fields {
  function named(key: string, value: unknown): unknown {
    // In a script, this is a list of seats, and not a value for each seat.
    if (key === "seats" && Array.isArray(value) && value.every((seat) => typeof seat === "number"))
      return value.map((seat) => personAt("seat", seat, names)).join(", ");
    if (
      isFields(value) &&
      typeof value["code"] === "string" &&
      typeof value["text"] === "string" &&
      isFields(value["params"])
    )
      return withNames(translate(script, value) ?? value["text"], names.player);
    return typeof value === "string" ? withNames(value, names.player) : value;
  }
  const { shared, own, teams, phase, turn, revealed } = JSON.parse(JSON.stringify(view), named) as Fields;
  const ownTeams = Object.entries(isFields(teams) ? teams : {}).map(([name, team]) => [
    m.generic_your_team_name({ name: words(name, names) }),
    team,
  ]);
  const secrets = {
    [m.generic_only_you_see()]: own,
    ...(Object.fromEntries(ownTeams) as Fields),
    [m.generic_revealed()]: revealed,
  };
  return { phase, turn, ...(isFields(shared) ? shared : { table: shared }), ...secrets };
}

/** These events store the changes to the state, which the view already shows. */
export function isStateEvent(event: unknown): boolean {
  return (
    isFields(event) && /^state\.(shared|own|team|left_team|secret|flow|revealed)$/.test(String(event["type"]))
  );
}
