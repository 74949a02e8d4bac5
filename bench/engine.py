"""Times `parlor sim` beside its peers, taking turns. Usage: engine.py PARLOR GO_PROGRAM"""

import importlib
import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

ROUNDS = 7
PEER_HANDS = 50_000


def seconds(*command: str) -> float:
    """The whole process, with its output going into a pipe."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0) as process:
        assert process.stdout
        while process.stdout.read(1 << 16):
            pass
    assert process.returncode == 0
    return time.perf_counter() - start


def parlor_move(parlor: str) -> float:
    command = [
        parlor,
        "sim",
        "holdem",
        "--matches",
        "500000",
        "--threads",
        "1",
        "--json",
    ]
    start = time.perf_counter()
    moves: int = json.loads(subprocess.check_output(command))["moves"]
    return (time.perf_counter() - start) / moves


def open_spiel_move() -> float:
    spiel = importlib.import_module("pyspiel")
    game = spiel.load_game(spiel.hunl_game_string("fcpa"))
    bots = [
        spiel.make_uniform_random_bot(seat, random.randrange(1 << 30))
        for seat in range(2)
    ]
    took, moves = 0.0, 0
    for hand in range(PEER_HANDS):
        start = time.perf_counter()
        state = game.new_initial_state()
        spiel.evaluate_bots(state, bots, hand)
        took += time.perf_counter() - start
        moves += sum(step.player >= 0 for step in state.full_history())
    return took / moves


def compare(work: str, ours: Callable[[], float], theirs: Callable[[], float]) -> None:
    rounds = [(ours(), theirs()) for _ in range(ROUNDS)]
    mine, peer = (statistics.median(times) for times in zip(*rounds))
    print(
        f"{work}: Parlor {mine:.3g} s, peer {peer:.3g} s, {peer / mine:.1f} times as fast"
    )


def main(parlor: str, go: str) -> None:
    sim = (parlor, "sim", "rps", "--matches")
    compare(
        "1,000,000 matches",
        lambda: seconds(*sim, "1000000"),
        lambda: seconds(go, "1000000"),
    )
    compare(
        "100,000 narrated",
        lambda: seconds(*sim, "100000", "--report"),
        lambda: seconds(go, "100000", "report"),
    )
    compare("A move of hold'em", lambda: parlor_move(parlor), open_spiel_move)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
