"""Times `parlor holdem check` and PokerKit on one file, each as a whole process."""

import argparse
import statistics
import subprocess
import sys
import time

ROUNDS = 5
POKERKIT = """
import sys, pokerkit
with open(sys.argv[1], "rb") as file:
    for hand in pokerkit.HandHistory.load_all(file):
        *_, state = hand
        print(state.stacks)
"""


def hands_per_second(command: list[str]) -> float:
    start = time.perf_counter()
    lines = subprocess.run(command, check=True, capture_output=True).stdout.count(b"\n")
    return lines / (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parlor", help="a release build of the parlor command")
    parser.add_argument("file", help="a .phhs file of legal hands")
    given = parser.parse_args()
    commands = (
        [given.parlor, "holdem", "check", given.file],
        [sys.executable, "-c", POKERKIT, given.file],
    )
    rounds = [[hands_per_second(it) for it in commands] for _ in range(ROUNDS)]
    ours, theirs = (statistics.median(rates) for rates in zip(*rounds, strict=True))
    print(f"Parlor {ours:,.0f} hands a second, PokerKit {theirs:,.0f}")
    print(f"{ours / theirs:.0f} times as fast")


if __name__ == "__main__":
    main()
