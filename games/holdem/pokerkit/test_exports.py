"""PokerKit reads the files that tests/reports.rs leaves in PARLOR_EXPORTS."""

import os
import unittest
import warnings
from pathlib import Path

from pokerkit import ChipsPushing, HandHistory, State

EXPORTS = Path(os.environ["PARLOR_EXPORTS"])


def load(path: Path) -> list[HandHistory]:
    return list(HandHistory.loads_all(path.read_text(encoding="utf-8")))


def has_short_blind(hand: HandHistory) -> bool:
    """PokerKit lowers the price of a call to a short blind. A card room does not."""
    state = hand.create_state()
    posted = map(state.get_effective_blind_or_straddle, state.player_indices)
    return sum(posted) < sum(map(abs, state.blinds_or_straddles))


def lacks_small_blind(hand: HandHistory) -> bool:
    """PokerKit leaves a missing blind out of the pot limit. A card room counts it."""
    return "_small_blind" in hand.user_defined_fields


def suits_pokerstars_reader(told: str, hand: HandHistory) -> bool:
    """It trips on a leaver or an extra post, and takes no notice of a muck."""
    won_unshown = "mucks" in told and "shows" not in told
    extra_post = min(hand.blinds_or_straddles or [0]) < 0
    return not (won_unshown or extra_post or "leaves" in "".join(hand.actions))


def odd_chips(state: State) -> int:
    """PokerKit gives one winner all of a pot's odd chips. A card room spreads them."""
    pushes = [it for it in state.operations if isinstance(it, ChipsPushing)]
    shares = [[amount for amount in push.amounts if amount] for push in pushes]
    return sum(max(0, max(pot) - min(pot) - 1) for pot in shares if pot)


class Exports(unittest.TestCase):
    def setUp(self) -> None:
        warnings.filterwarnings("ignore", "There is no reason for this player to fold")

    def assert_ends_as_recorded(self, played: HandHistory, record: HandHistory) -> None:
        *_, state = played
        self.assertFalse(state.status)
        pairs = zip(state.stacks, record.finishing_stacks or [], strict=True)
        gap = max(abs(theirs - ours) for theirs, ours in pairs)
        self.assertLessEqual(gap, odd_chips(state), record.dumps())

    def test_phh_replays_to_the_same_stacks(self) -> None:
        compared = 0
        for path in EXPORTS.glob("*.phhs"):
            for hand in load(path):
                if "_cut_short" in hand.user_defined_fields or has_short_blind(hand):
                    continue
                if lacks_small_blind(hand):
                    continue
                with self.subTest(file=path.name, hand=hand.hand):
                    self.assert_ends_as_recorded(hand, hand)
                compared += 1
        self.assertGreater(compared, 200)

    def test_pokerstars_text_replays_to_the_same_stacks(self) -> None:
        """PokerKit's reader knows only hold'em, with no ante or straddle."""
        compared = 0
        for name in ("plain", "heads-up"):
            text = (EXPORTS / f"{name}.txt").read_text(encoding="utf-8")
            hands = text.removesuffix("\n\n\n").split("\n\n\n\n")
            for told, hand in zip(hands, load(EXPORTS / f"{name}.phhs"), strict=True):
                if has_short_blind(hand) or not suits_pokerstars_reader(told, hand):
                    continue
                with self.subTest(file=name, hand=hand.hand):
                    (parsed,) = HandHistory.from_pokerstars(told, error_status=True)
                    self.assert_ends_as_recorded(parsed, hand)
                compared += 1
        self.assertGreater(compared, 50)


if __name__ == "__main__":
    unittest.main()
