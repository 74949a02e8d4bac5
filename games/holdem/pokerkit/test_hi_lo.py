"""PokerKit pays out the hands that tests/hi_lo.rs leaves in PARLOR_EXPORTS."""

import json
import os
import unittest
import warnings
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import Any

from pokerkit import (
    Automation,
    ChipsPushing,
    OmahaEightOrBetterLowHand,
    OmahaHoldemHand,
    PotLimitOmahaHoldem,
    State,
)

Event = dict[str, Any]
HANDS = Path(os.environ["PARLOR_EXPORTS"]) / "hi-lo.json"
BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}


class HiLo(PotLimitOmahaHoldem):
    hand_types = (OmahaHoldemHand, OmahaEightOrBetterLowHand)  # type: ignore[assignment]


def seats_of(start: Event) -> list[int]:
    """From the small blind round to the button."""
    first = start["positions"]["small_blind"]
    seats = [player["seat"] for player in start["players"]]
    return sorted(seats, key=lambda seat: (seat - first) % 10)


def replay(events: list[Event]) -> State:
    start = events[0]
    seats = seats_of(start)
    stacks = {player["seat"]: player["stack"] for player in start["players"]}
    state = HiLo.create_state(
        tuple(set(Automation) - BY_HAND),
        True,
        0,
        (start["small_blind"], start["big_blind"]),
        start["big_blind"],
        [stacks[seat] for seat in seats],
        len(seats),
    )
    cards = {it["seat"]: it["cards"] for it in events if it["type"] == "dealt"}
    for seat in seats:
        state.deal_hole("".join(cards[seat]))
    for event in events:
        if event["type"] == "folded":
            state.fold()
        elif event["type"] in ("checked", "called"):
            state.check_or_call()
        elif event["type"] in ("bet", "raised"):
            state.complete_bet_or_raise_to(event["to"])
        elif event["type"] == "board_dealt":
            state.burn_card("??")
            state.deal_board("".join(event["cards"]))
    return state


def results(events: list[Event]) -> list[int]:
    """What each player won or lost at Parlor's table."""
    net: Counter[int] = Counter()
    street: Counter[int] = Counter()
    for event in events:
        if event["type"] == "board_dealt":
            street.clear()
        elif event["type"] in ("won", "returned"):
            net[event["seat"]] += event["amount"]
        elif event["type"] in ("posted", "called", "bet", "raised"):
            seat = event["seat"]
            paid = event["to"] - street[seat] if "to" in event else event["amount"]
            street[seat] += paid
            net[seat] -= paid
    return [net[seat] for seat in seats_of(events[0])]


def with_highs_taking_all(state: State, events: list[Event]) -> list[int]:
    """PokerKit's payoffs, without its low half for a side pot that has no low.

    It asks whether anyone in the hand has a low, even a player who is not in that pot.
    The pot's own players then tie for the low with nothing. In a card room its high hand takes all.
    """
    cards = {it["seat"]: it["cards"] for it in events if it["type"] == "dealt"}
    board = [
        card for it in events if it["type"] == "board_dealt" for card in it["cards"]
    ]
    holes = ["".join(cards[seat]) for seat in seats_of(events[0])]
    payoffs = list(state.payoffs)
    pushes = [it for it in state.operations if isinstance(it, ChipsPushing)]
    for high, low in pairwise(pushes):
        winner = next(index for index, amount in enumerate(low.amounts) if amount)
        if low.hand_type_index != 1 or has_low(holes[winner], "".join(board)):
            continue
        highs = [index for index, amount in enumerate(high.amounts) if amount]
        payoffs = [
            net - amount for net, amount in zip(payoffs, low.amounts, strict=True)
        ]
        for index in highs:
            payoffs[index] += sum(low.amounts) // len(highs)
    return payoffs


def has_low(hole: str, board: str) -> bool:
    return OmahaEightOrBetterLowHand.from_game_or_none(hole, board) is not None


class Payouts(unittest.TestCase):
    def test_pokerkit_pays_the_same(self) -> None:
        warnings.filterwarnings("ignore", "A card being dealt")
        outcomes: Counter[str] = Counter()
        for number, events in enumerate(json.loads(HANDS.read_text())):
            state, ours = replay(events), results(events)
            self.assertFalse(state.status)
            if list(state.payoffs) == ours:
                outcomes["the same"] += 1
                continue
            theirs = with_highs_taking_all(state, events)
            if theirs == ours:
                outcomes["a side pot without a low"] += 1
                continue
            # PokerKit joins pots that have the same winners, and gives one winner all odd chips.
            pots = {it["pot"] for it in events if it["type"] == "won"}
            gap = max(abs(a - b) for a, b in zip(theirs, ours, strict=True))
            self.assertEqual(events[0]["small_blind"], 1, f"hand {number}")
            self.assertLessEqual(gap, len(pots), f"hand {number}")
            outcomes["odd chips"] += 1
        print(dict(outcomes))
        self.assertGreater(outcomes["the same"], 2000)


if __name__ == "__main__":
    unittest.main()
