import type { Scene } from "../game";
import type { Rps } from "./game";

export function narrate({ history, first, lobby }: Scene<Rps>): string[] {
  const name = (seat: number) => lobby.members.find((member) => member.seat === seat)?.name ?? "A player";
  const last = history.findLast(({ key }) => key >= first)?.event;
  switch (last?.type) {
    case "threw":
      return [`${name(last.seat)} throws.`];
    case "chose":
      return [`${name(last.seat)} throws ${last.hand}.`];
    case "revealed":
      return [
        `${name(0)} threw ${last.hands[0]}, and ${name(1)} ${last.hands[1]}.`,
        last.winner === null ? "Nobody scores." : `${name(last.winner)} takes the round.`,
      ];
    case "forfeited":
      return [`${name(last.seat)} forfeits.`];
    default:
      return [];
  }
}
