"""Checks the rules of ARCHITECTURE.md: what each crate may depend on, and that its modules form no cycle."""

import graphlib
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

Module = tuple[str, ...]

GAME = {"core"}
# Parlor's own crates that each may use. The root package and the tools for tests may use any.
MAY_USE: dict[str, set[str]] = {
    "core": set(),
    "redis": set(),
    "patch": set(),
    "lobby": GAME,
    "sim": GAME,
    "holdem": GAME,
    "habitat": GAME,
    "fourplay": GAME,
    "rps": GAME,
    "club": {"core", "lobby"},
    "room": {"core", "lobby", "patch"},
    "script": {"core", "lobby", "room", "patch"},
    "service": {"core", "lobby", "room", "patch", "redis"},
    "log": {"core", "redis"},
    "directory": {"core", "lobby", "club", "room", "log"},
    "host": {"core", "lobby", "room", "service", "log", "directory"},
    "cluster": {"core", "lobby", "room", "log", "directory", "host", "redis"},
    "gateway": {"core", "lobby", "club", "room", "log", "directory", "host"},
}
UNCHECKED = {"parlor", "parlor-bare", "parlor-dst", "parlor-fuzz"}
# These do no I/O, so no library for it may be among their dependencies, however indirectly.
PURE = {"patch", "core", "lobby", "club", "room", "sim"}
PURE |= {"holdem", "habitat", "fourplay", "rps"}
# The only crates that may use each library for I/O directly.
USERS_OF: dict[str, set[str]] = {
    "tokio": MAY_USE.keys() - PURE - {"script"},
    "rquickjs": {"script"},
    "redis": {"redis", "log", "service", "cluster"},
    "rusqlite": {"log"},
    "axum": {"gateway"},
    "hyper": {"gateway"},
    "http": {"gateway"},
}
# The trait `Game` names `Context`, `Bots` and others, which are all generic over it.
MAY_HAVE_CYCLES = {"parlor-core"}


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], text=True)


def dependency_faults(name: str, direct: list[str]) -> Iterator[str]:
    crate = name.removeprefix("parlor-")
    if crate not in MAY_USE:
        yield f"{name} is not in MAY_USE"
        return
    for used in direct:
        own = used.removeprefix("parlor-")
        is_forbidden = own != used and own not in MAY_USE[crate]
        if is_forbidden or crate not in USERS_OF.get(used, {crate}):
            yield f"{name} may not depend on {used}"
    if crate in PURE:
        tree = cargo("tree", "-p", name, "-e", "normal", "--prefix", "none")
        for used in USERS_OF.keys() & {line.split()[0] for line in tree.splitlines()}:
            yield f"{name} must be pure, and pulls in {used}"


def expand(tree: str) -> list[Module]:
    """The paths in a `use` tree, such as `a::{b, c::d}`."""
    while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        items = [
            group[1] + item.strip() for item in group[2].split(",") if item.strip()
        ]
        tree = tree[: group.start()] + ",".join(items) + tree[group.end() :]
    return [tuple(path.split()[0].split("::")) for path in tree.split(",")]


class Crate:
    def __init__(self, source: Path) -> None:
        self.uses: dict[Module, list[Module]] = {}
        self.exports: dict[Module, Module] = {}
        for file in source.rglob("*.rs"):
            parts = file.relative_to(source).with_suffix("").parts
            if parts != ("main",) and "tests" not in parts:
                module = parts[:-1] if parts[-1] in ("lib", "mod") else parts
                self.read(module, file.read_text(encoding="utf-8"))

    def read(self, module: Module, text: str) -> None:
        code = re.sub(r"//.*", "", text.split("#[cfg(test)]\nmod tests {")[0])
        self.uses[module] = []
        for is_export, tree in re.findall(
            r"^(pub\S* )?use ([^;]+);", code, re.MULTILINE
        ):
            for path in expand(tree):
                if is_export:
                    self.exports[(*module, path[-1])] = absolute(module, path)
                else:
                    self.uses[module].append(absolute(module, path))
        body = re.sub(r"^(pub\S* )?use [^;]+;", "", code, flags=re.MULTILINE)
        for inline in re.findall(r"\b(?:crate|super)(?:::\w+)+", body):
            self.uses[module].append(absolute(module, tuple(inline.split("::"))))

    def definer(self, path: Module) -> Module | None:
        """The module that defines an item. None for an item of another crate."""
        length = max(n for n in range(len(path) + 1) if path[:n] in self.uses)
        if (target := self.exports.get(path[: length + 1])) and target != path:
            return self.definer(target)
        return (
            path[:length]
            if len(path) <= length + 1 or path[length][0].isupper()
            else None
        )

    def cycle(self) -> list[Module] | None:
        """A use counts for the two files, and for the folders that hold them."""
        edges: dict[Module, set[Module]] = {}
        for module, paths in self.uses.items():
            for target in map(self.definer, paths):
                if target is None or target == module:
                    continue
                edges.setdefault(module, set()).add(target)
                for depth, (ours, theirs) in enumerate(zip(module, target), 1):
                    if ours != theirs:
                        folder = edges.setdefault((*module[:depth], "*"), set())
                        folder.add((*target[:depth], "*"))
                        break
        try:
            graphlib.TopologicalSorter(edges).prepare()
        except graphlib.CycleError as error:
            return list(error.args[1])
        return None


def absolute(module: Module, path: Module) -> Module:
    if path[0] == "crate":
        return path[1:]
    if path[0] == "super":
        return absolute(module[:-1], path[1:])
    return module + tuple(part for part in path if part != "self")


def faults() -> Iterator[str]:
    for package in json.loads(cargo("metadata", "--no-deps", "--format-version=1"))[
        "packages"
    ]:
        name = package["name"]
        if name not in UNCHECKED:
            direct = [
                it["name"] for it in package["dependencies"] if it["kind"] is None
            ]
            yield from dependency_faults(name, direct)
        cycle = Crate(Path(package["manifest_path"]).parent / "src").cycle()
        if cycle and name not in MAY_HAVE_CYCLES:
            yield f"{name} has a cycle: " + " <- ".join(
                "::".join(it) or "lib" for it in cycle
            )


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
