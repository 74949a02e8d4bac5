"""Runs a game as a Parlor service (docs/services.md). Nothing here is about any one game."""

import json
import logging
import random
import time
from dataclasses import dataclass, field
from typing import Any, Protocol

import redis

Json = dict[str, Any]


@dataclass
class Refused(Exception):
    """Why options or an input are not accepted. `message` is a sentence for the player."""

    code: str
    message: str
    kind: str = "forbidden"


class Game(Protocol):
    manifest: Json

    def configure(self, options: Json) -> Json: ...
    def setup(self, options: Json, players: list[Json]) -> Json: ...
    def decide(self, state: Json, cause: Json, context: "Context") -> None: ...
    def apply(self, state: Json, event: Json) -> None: ...
    def view(self, state: Json, seat: int | None) -> Json: ...
    def legal(self, state: Json, seat: int) -> list[Json]: ...
    def decision(self, state: Json, seat: int) -> int: ...


@dataclass
class Context:
    """What a decision may use, and what it produces."""

    game: Game
    state: Json
    random: random.Random
    events: list[Json] = field(default_factory=list)
    timers: list[Json] = field(default_factory=list)
    winners: list[int] | None = None

    def emit(self, event: Json, audience: str | Json = "all") -> None:
        """Also applies the event, so the rest of the decision sees its effect."""
        self.events.append({"audience": audience, "event": event})
        self.game.apply(self.state, json.loads(json.dumps(event)))

    def set_timer(self, name: str, seconds: float) -> None:
        self.timers.append({"timer": name, "due": {"after_ms": round(seconds * 1000)}})


def play(game: Game, request: Json) -> Json:
    state = request["state"] if "state" in request else game.setup(**request["setup"])
    for event in request["apply"]:
        game.apply(state, event)
    result: Json = {"state": state}
    if decide := request.get("decide"):
        context = Context(game, state, random.Random(decide["seed"]))
        game.decide(state, decide["input"], context)
        result.update(
            events=context.events, timers=context.timers, winners=context.winners
        )
    result["spectator"] = game.view(state, None)
    result["players"] = [
        {
            "view": game.view(state, seat),
            "legal": game.legal(state, seat),
            "decision": game.decision(state, seat),
        }
        for seat in (seated["seat"] for seated in request["show"])
    ]
    return result


def answer(game: Game, body: str) -> str:
    try:
        request = json.loads(body)
        if request["type"] == "configure":
            return json.dumps(game.configure(request["options"]))
        return json.dumps(play(game, request))
    except Refused as refusal:
        return json.dumps({"refused": vars(refusal)})
    except Exception:
        # One room's fault must not stop the service for the others.
        logging.getLogger(__name__).exception("cannot answer a request")
        return json.dumps({"error": "see the service's log"})


def announce(bus: redis.Redis, requests: str, manifest: Json) -> None:
    try:
        bus.xgroup_create(requests, "service", mkstream=True)
    except redis.ResponseError as error:
        if "BUSYGROUP" not in str(error):
            raise
    bus.expire(requests, 60)
    bus.xadd("parlor:services:heartbeats", {"body": json.dumps(manifest)}, maxlen=1000)


def serve(game: Game, url: str) -> None:
    bus = redis.Redis.from_url(url, decode_responses=True, socket_timeout=5, protocol=2)
    requests = "parlor:services:requests:{id}:{rules_version}".format(**game.manifest)
    next_heartbeat = 0.0
    while True:
        try:
            if time.monotonic() >= next_heartbeat:
                announce(bus, requests, game.manifest)
                next_heartbeat = time.monotonic() + 1
            read: Any = bus.xreadgroup(
                "service", "any", {requests: ">"}, count=1, block=250, noack=True
            )
            for _, fields in read[0][1] if read else []:
                body = answer(game, fields["body"])
                reply: Any = {"id": fields["id"], "body": body}
                bus.xadd(fields["reply_to"], reply, nomkstream=True)
        except redis.RedisError as error:
            logging.getLogger(__name__).warning("Redis failed: %s", error)
            time.sleep(1)
