"""Liar's Dice, as a service. Needs redis-py.

python3 liars_dice.py redis://127.0.0.1:6379

A bid says that at least so many of all the hidden dice show one face. On your turn, bid
higher or challenge. Whoever is wrong, or runs out of time, loses a die. The last with dice wins.
"""

import sys

from game_service import Context, Json, Refused, serve

DEFAULTS = {"dice": 5, "turn_seconds": 45}
MOST = {"dice": 6, "turn_seconds": 3600}
SEATS = {"min_players": 2, "max_players": 6}


class LiarsDice:
    def __init__(self) -> None:
        self.manifest: Json = {
            "v": 1,
            "id": "liars_dice",
            "name": "Liar's Dice",
            "tagline": "Bid on dice that you cannot see.",
            "rules_version": 1,
            "options": DEFAULTS,
            **SEATS,
        }

    def configure(self, options: Json) -> Json:
        options = DEFAULTS | options
        for name, value in options.items():
            if name not in MOST:
                message = "The options are dice and turn_seconds."
                raise Refused("bad_options", message, "invalid")
            if type(value) is not int or not 1 <= value <= MOST[name]:
                message = f"The option {name} goes from 1 to {MOST[name]}."
                raise Refused("bad_options", message, "invalid")
        return {"options": options, "public_options": options, **SEATS}

    def setup(self, options: Json, players: list[Json]) -> Json:
        # Seats may have gaps, and an empty one has no dice.
        ids = {seated["seat"]: seated["player"] for seated in players}
        seats = range(max(ids) + 1)
        return {
            "turn_seconds": options["turn_seconds"],
            "players": [ids.get(seat) for seat in seats],
            "counts": [options["dice"] if seat in ids else 0 for seat in seats],
            "cups": [[] for _ in seats],
            "round": 0,
            "turn": None,
            "turns": 0,
            "bid": None,
            "showdown": None,
        }

    def decide(self, state: Json, cause: Json, context: Context) -> None:
        match cause:
            case {"type": "start"}:
                next_round(state, 0, context)
            case {"type": "timer"}:
                context.emit({"type": "timed_out", "seat": state["turn"]})
                lose(state, state["turn"], 1, context)
            case {"type": "left", "by": {"seat": seat}} if state["counts"][seat]:
                lose(state, seat, state["counts"][seat], context)
            case {"type": "act", "by": {"seat": seat}, "action": action}:
                self.act(state, seat, action, context)

    def act(self, state: Json, seat: int, action: Json, context: Context) -> None:
        if seat != state["turn"]:
            raise Refused("not_your_turn", "It is not your turn.")
        offers = self.legal(state, seat)
        move = next((it for it in offers if it.items() <= action.items()), None)
        if move is None:
            raise Refused("illegal_move", "Bid higher than the last bid, or challenge.")
        context.emit(move | {"seat": seat})
        if move["type"] == "bid":
            begin_turn(state, seat + 1, context)
            return
        bid, cups = state["bid"], state["cups"]
        found = sum(cup.count(bid["face"]) for cup in cups)
        context.emit({"type": "revealed", "found": found, "dice_by_seat": cups})
        lose(state, seat if found >= bid["count"] else bid["seat"], 1, context)

    def apply(self, state: Json, event: Json) -> None:
        fields = {name: value for name, value in event.items() if name != "type"}
        match event["type"]:
            case "round_began":
                cups: list[list[int]] = [[] for _ in state["cups"]]
                state.update(round=event["number"], bid=None, cups=cups)
            case "rolled":
                state["cups"][event["seat"]] = event["dice"]
            case "to_move":
                state.update(turn=event["seat"], turns=state["turns"] + 1)
            case "bid":
                state["bid"] = {name: event[name] for name in ("seat", "count", "face")}
            case "revealed":
                state["showdown"] = {"bid": state["bid"], **fields}
            case "lost":
                state["counts"][event["seat"]] -= event["dice"]
                state["turn"] = None

    def view(self, state: Json, seat: int | None) -> Json:
        return {
            "round": state["round"],
            "turn": state["turn"],
            "your_dice": None if seat is None else state["cups"][seat],
            "bid": state["bid"],
            "dice_left_by_seat": state["counts"],
            "last_showdown": state["showdown"],
        }

    def legal(self, state: Json, seat: int) -> list[Json]:
        if seat != state["turn"]:
            return []
        last = state["bid"] or {"count": 0, "face": 0}
        bids: list[Json] = [
            {"type": "bid", "count": count, "face": face}
            for count in range(1, sum(state["counts"]) + 1)
            for face in range(1, 7)
            if (count, face) > (last["count"], last["face"])
        ]
        return bids + ([{"type": "challenge"}] if state["bid"] else [])

    def decision(self, state: Json, seat: int) -> int:
        return int(state["turns"])


def lose(state: Json, seat: int, dice: int, context: Context) -> None:
    context.emit({"type": "lost", "seat": seat, "dice": dice})
    if len(still_in(state)) > 1:
        next_round(state, seat, context)
    else:
        context.winners = still_in(state)


def next_round(state: Json, first: int, context: Context) -> None:
    context.emit({"type": "round_began", "number": state["round"] + 1})
    for seat in still_in(state):
        dice = sorted(context.random.choices(range(1, 7), k=state["counts"][seat]))
        owner = {"only": state["players"][seat]}
        context.emit({"type": "rolled", "seat": seat, "dice": dice}, owner)
    begin_turn(state, first, context)


def begin_turn(state: Json, first: int, context: Context) -> None:
    seat = min(still_in(state), key=lambda seat: (seat < first, seat))
    context.emit({"type": "to_move", "seat": seat})
    context.set_timer("turn", state["turn_seconds"])


def still_in(state: Json) -> list[int]:
    return [seat for seat, count in enumerate(state["counts"]) if count]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: liars_dice.py REDIS_URL")
    serve(LiarsDice(), sys.argv[1])
