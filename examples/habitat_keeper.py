"""A keeper for a sealed Habitat room, with only the standard library (Python 3.11 or later).

PARLOR_TOKEN=... python3 habitat_keeper.py http://127.0.0.1:4000 ROOM seat-1.toml
"""

import http.client
import json
import os
import sys
import time
import tomllib
import urllib.error
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]
SPACES = [column + row for column in "ABCDEFGHIJKL" for row in "123456789"]
TERRAINS = {"F": "forest", "D": "desert", "S": "swamp", "M": "mountain", "W": "water"}


def distance(first: str, second: str) -> int:
    columns = [ord(space[0]) - ord("A") for space in (first, second)]
    across = columns[1] - columns[0]
    slant = int(second[1]) - columns[1] // 2 - (int(first[1]) - columns[0] // 2)
    return max(abs(across), abs(slant), abs(across + slant))


def features(board: Json, space: str) -> set[str]:
    """Every word that a clue could use for what is on this space."""
    found = {TERRAINS[board["terrain"][int(space[1]) - 1][ord(space[0]) - ord("A")]]}
    for animal in ("bear", "cougar"):
        if space in board[animal]:
            found |= {animal, "animal"}
    for structure in board["structures"]:
        if structure["space"] == space:
            found |= {structure["kind"], structure["color"]}
    return found


def fits(board: Json, clue: str, space: str) -> bool:
    match clue.split():
        case ["not", *rest]:
            return not fits(board, " ".join(rest), space)
        case ["on", first, "or", second]:
            return bool(features(board, space) & {first, second})
        case ["within", steps, "of", name]:
            return any(
                distance(space, other) <= int(steps) and name in features(board, other)
                for other in SPACES
            )
    raise ValueError(f"{clue!r} is not a clue")


def call(url: str, body: Json | None = None) -> Json:
    headers = {
        "Authorization": f"Bearer {os.environ['PARLOR_TOKEN']}",
        "Content-Type": "application/json",
    }
    request = urllib.request.Request(
        url, json.dumps(body).encode() if body else None, headers
    )
    with urllib.request.urlopen(request, timeout=10) as response:
        answer: Json = json.load(response)
        return answer


def keep(
    server: str,
    room: str,
    clue_file: str,
    judge: Callable[[Json, str, str], bool] = fits,
) -> None:
    dealt = tomllib.loads(Path(clue_file).read_text(encoding="utf-8-sig"))
    seat, clues = dealt["seat"], dealt["clues"]
    url = f"{server.rstrip('/')}/api/v1/rooms/{room}"
    while True:
        try:
            state = call(url)
            if state["status"] == "finished":
                return
            if state["seat"] != seat:
                if state["status"] != "waiting":
                    sys.exit(
                        f"This clue file is for seat {seat}, and your seat is {state['seat']}."
                    )
                call(f"{url}/join", {"seat": seat})
            action = next(
                (
                    offer
                    for offer in state["legal"]
                    if offer["type"] in ("answer", "open")
                ),
                None,
            )
            if action:
                if action["type"] == "open":
                    action["clues"] = clues
                else:
                    action["fits"] = judge(
                        state["view"]["map"],
                        clues[action["clue"]]["clue"],
                        action["space"],
                    )
                call(
                    f"{url}/actions",
                    {
                        "id": f"keeper-{state['seq']}",
                        "action": action,
                        "seen": state["seq"],
                    },
                )
        except urllib.error.HTTPError as error:
            is_seat_taken = error.code == 409 and error.url.endswith("/join")
            if is_seat_taken or error.code in (401, 403, 404):
                sys.exit(json.load(error)["error"]["message"])
        except (OSError, http.client.HTTPException):
            pass  # The server is down. The question stays open until it is back.
        time.sleep(0.25)


if __name__ == "__main__":
    if len(sys.argv) != 4 or "PARLOR_TOKEN" not in os.environ:
        sys.exit(__doc__)
    keep(sys.argv[1], sys.argv[2], sys.argv[3])
