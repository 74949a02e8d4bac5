"""Shows that the simulation finds bugs. It builds a copy of the source with these bugs in it, each behind a
switch, and expects some seed to break the promise that each bug names."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TARGET = ROOT / "target/planted"
COPY = TARGET / "source"
MOST_SEEDS = 3000


@dataclass
class Bug:
    """`PLANTED` in `wrong` is true only while this bug is switched on."""

    what: str
    promise: str
    file: str
    right: str
    wrong: str


BUGS = [
    Bug(
        "A failed write is acknowledged",
        "Durability",
        "host/src/live/writes.rs",
        "self.store(&mut batch, lobby_changed).await?;",
        """if let Err(error) = self.store(&mut batch, lobby_changed).await {
            if PLANTED { self.publish(&mut batch, lobby_changed).await; }
            return Err(error);
        }""",
    ),
    Bug(
        "A snapshot leaves out the actions' ids",
        "ExactlyOnce",
        "room/src/snapshot.rs",
        "let rules = find_rules(&facts.rules)?;",
        """let (rules, mut facts) = (find_rules(&facts.rules)?, facts);
        if PLANTED { facts.retries = Default::default(); }""",
    ),
    Bug(
        "Subscribers stay on after a failed write that was stored",
        "OneOrder",
        "host/src/live/task.rs",
        "if told_up_to != self.room.seq() {",
        "if !PLANTED && told_up_to != self.room.seq() {",
    ),
    Bug(
        "A seat is handed over with its past",
        "Secrecy",
        "room/src/reader.rs",
        "self.after(seq).iter().rev()",
        "self.after(seq).iter().filter(|_| !PLANTED).rev()",
    ),
    Bug(
        "A patch leaves out a change of the view",
        "OneOrder",
        "room/src/broadcast.rs",
        "shown.events = events;",
        "shown.events = events; if PLANTED && room.seq().0 % 7 == 0 { shown.view = view.clone() }",
    ),
    Bug(
        "A busy room stores no wake time",
        "Progress",
        "host/src/live/sleep.rs",
        "return Some(Timestamp(0));",
        "return (!PLANTED).then_some(Timestamp(0));",
    ),
    Bug(
        "A subscription resumes at a new owner from where it first began",
        "OneOrder",
        "cluster/src/follows.rs",
        "*self.seen.lock() = Some(seq);",
        "if !PLANTED { *self.seen.lock() = Some(seq); }",
    ),
    Bug(
        "A node answers from its own rooms after its lease has run out",
        "Durability",
        "cluster/src/routing.rs",
        "true if self.network.has_lease()",
        "true if PLANTED || self.network.has_lease()",
    ),
    Bug(
        "A gateway keeps following a node that has gone",
        "Progress",
        "cluster/src/inbox.rs",
        "self.0.follows.detach_unless(&living);",
        "if !PLANTED { self.0.follows.detach_unless(&living); }",
    ),
]


def build() -> Path:
    shutil.rmtree(COPY, ignore_errors=True)
    for folder in ["bench/bare", "crates", "games", "src", "examples"]:
        shutil.copytree(ROOT / folder, COPY / folder)
    for file in ["Cargo.toml", "Cargo.lock"]:
        shutil.copy2(ROOT / file, COPY)
    for number, bug in enumerate(BUGS):
        path = COPY / "crates" / bug.file
        text = path.read_text(encoding="utf-8")
        if text.count(bug.right) != 1:
            sys.exit(
                f"{bug.file} must hold this once, to plant a bug there: {bug.right}"
            )
        switch = f'std::env::var("BUG").is_ok_and(|bug| bug == "{number}")'
        wrong = bug.wrong.replace("PLANTED", switch)
        path.write_text(text.replace(bug.right, wrong), encoding="utf-8")
    cargo = [
        "cargo",
        "build",
        "-q",
        "--locked",
        "-p",
        "parlor-dst",
        "--example",
        "seeds",
    ]
    subprocess.run([*cargo, "--target-dir", TARGET], cwd=COPY, check=True)
    return TARGET / "debug/examples/seeds"


def first_seed(program: Path, number: int, promise: str) -> int | None:
    """A bug may break other promises too, and those seeds are passed over."""
    seed = 0
    while seed < MOST_SEEDS:
        run = subprocess.run(
            [program, str(seed), str(MOST_SEEDS - seed)],
            env=os.environ | {"BUG": str(number)},
            capture_output=True,
            text=True,
            check=False,
        )
        found = re.match(r"Seed (\d+): (\w+) is broken", run.stdout)
        if not found:
            return None
        if found[2] == promise:
            return int(found[1])
        seed = int(found[1]) + 1
    return None


def main() -> None:
    program, missed = build(), 0
    for number, bug in enumerate(BUGS):
        seed = first_seed(program, number, bug.promise)
        missed += seed is None
        print(f"{bug.what}:", "MISSED" if seed is None else f"seed {seed}")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
