import { m } from "#messages";
import type { Scene } from "../game";
import type { Rps } from "./game";
import { HANDS } from "./hands";

export function narrate({ history, first, lobby }: Scene<Rps>): string[] {
  const name = (seat: number) =>
    lobby.members.find((member) => member.seat === seat)?.name ?? m.rps_a_player();
  const last = history.findLast(({ key }) => key >= first)?.event;
  switch (last?.type) {
    case "threw":
      return [m.rps_name_throws({ name: name(last.seat) })];
    case "chose":
      return [m.rps_name_throws_hand({ name: name(last.seat), hand: HANDS[last.hand] })];
    case "revealed":
      return [
        m.rps_name_threw_hand_and_name2({
          name: name(0),
          hand: HANDS[last.hands[0]],
          name2: name(1),
          hand2: HANDS[last.hands[1]],
        }),
        last.winner === null
          ? m.rps_nobody_scores()
          : m.rps_name_takes_the_round({ name: name(last.winner) }),
      ];
    case "forfeited":
      return [m.rps_name_forfeits({ name: name(last.seat) })];
    default:
      return [];
  }
}
