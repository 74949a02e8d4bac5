/** How the generic table reads a game in JavaScript. */
import { withNames } from "../room/story";
import { isFields, personAt, type Fields, type Names } from "./reading";

/** Puts the shared fields at the top level, beside a panel for each secret part. */
export function scriptFields(view: unknown, names: Names): Fields {
  function named(key: string, value: unknown): unknown {
    // In a script, this is a list of seats, and not a value for each seat.
    if (key === "seats" && Array.isArray(value) && value.every((seat) => typeof seat === "number"))
      return value.map((seat) => personAt("seat", seat, names)).join(", ");
    return typeof value === "string" ? withNames(value, names.player) : value;
  }
  const { shared, own, teams, phase, turn, revealed } = JSON.parse(JSON.stringify(view), named) as Fields;
  const ownTeams = Object.entries(isFields(teams) ? teams : {}).map(([name, team]) => [
    `your team: ${name}`,
    team,
  ]);
  const secrets = { "only you see": own, ...(Object.fromEntries(ownTeams) as Fields), revealed };
  return { phase, turn, ...(isFields(shared) ? shared : { table: shared }), ...secrets };
}

/** These events store the changes to the state, which the view already shows. */
export function isStateEvent(event: unknown): boolean {
  return (
    isFields(event) && /^state\.(shared|own|team|left_team|secret|flow|revealed)$/.test(String(event["type"]))
  );
}
