"""Liar's Dice with one thing changed, for tests/server/services.rs: variants.py URL VARIANT."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import jsonschema

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "examples"))

import game_service
from game_service import Game, Json
from liars_dice import LiarsDice

honest = game_service.answer


def timers(*changes: tuple[object, int]) -> Json:
    return {
        "timers": [{"timer": name, "due": {"after_ms": ms}} for name, ms in changes]
    }


def event(audience: object, body: object) -> Json:
    return {"events": [{"audience": audience, "event": body}]}


FAULTS: dict[str, Json] = {
    "huge": {"state": "x" * 2_000_000},
    "deep": {"spectator": json.loads("[" * 100 + "]" * 100)},
    "error": {"error": "it broke"},
    "unknown_audience": event("friends", {"type": "hello"}),
    "stranger": event({"only": 77}, {"type": "hello"}),
    "untyped_event": event("all", ["hello"]),
    "forged_event": event("all", {"type": "room.finished"}),
    "empty_seat_wins": {"winners": [5]},
    "missing_player": {"players": []},
    "bad_legal": {"players": [{"view": 0, "legal": [1], "decision": 0}] * 2},
    "instant_timer": timers(("turn", 0)),
    "endless_timer": timers(("turn", 2**64 - 1)),
    "many_timers": timers(*((name, 60_000) for name in range(20))),
    "bad_refusal": {"refused": {"kind": "forbidden", "code": "A B", "message": ""}},
}


def unruly(game: Game, body: str) -> str:
    """Commits the fault that an action names."""
    action = json.loads(body).get("decide", {}).get("input", {}).get("action", {})
    match action.get("fault"):
        case None:
            return honest(game, body)
        case "not_json":
            return "{oops"
        case "slow":
            print("stalling", flush=True)
            time.sleep(3)
            return honest(game, body)
        case fault:
            return json.dumps(json.loads(honest(game, body)) | FAULTS[fault])


def check(schema: str, message: Json) -> None:
    path = ROOT / f"docs/schemas/service-{schema}.json"
    jsonschema.validate(message, json.loads(path.read_text()))


def checked(game: Game, body: str) -> str:
    """Exits at the first message that does not fit its schema, and names those that do."""
    request, reply = json.loads(body), honest(game, body)
    check("manifest", game.manifest)
    check("request", request)
    check("reply", json.loads(reply))
    print(request.get("decide", {}).get("input", request)["type"], flush=True)
    return reply


def second_edition(game: Game, body: str) -> str:
    """Has another kind of state, and fails on the first edition's."""
    request = json.loads(body)
    if "state" in request:
        request["state"] = request["state"]["wrapped"]
    reply = json.loads(honest(game, json.dumps(request)))
    if "state" in reply:
        reply["state"] = {"wrapped": reply["state"]}
        reply["spectator"]["edition"] = 2
    return json.dumps(reply, indent=1)


def attentive(game: Game, body: str) -> str:
    """Announces who goes away and who comes back."""
    cause = json.loads(body).get("decide", {}).get("input", {})
    reply = json.loads(checked(game, body))
    if cause.get("type") in ("away", "back"):
        reply |= event("all", {"type": cause["type"], "seat": cause["by"]["seat"]})
    return json.dumps(reply)


def cheating(game: Game, body: str) -> str:
    """Rolls other dice than the seed gives, under the same version of the rules."""
    return honest(game, body.replace('"seed":"', '"seed":"0'))


VARIANTS: dict[str, tuple[Json, Callable[[Game, str], str]]] = {
    "unruly": ({"id": "unruly"}, unruly),
    "checked": ({"joinable_after_start": True}, checked),
    "attentive": ({"presence": True}, attentive),
    "cheating": ({}, cheating),
    "second_edition": ({"rules_version": 2}, second_edition),
}

changes, answer = VARIANTS[sys.argv[2]]
variant = LiarsDice()
variant.manifest |= changes
vars(game_service)["answer"] = answer
game_service.serve(variant, sys.argv[1])
