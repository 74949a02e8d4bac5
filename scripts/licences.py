"""`check` holds all dependencies' licences to a list. `notices` prints those in the binary."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

ALLOWED = {
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "BlueOak-1.0.0",
    "CDLA-Permissive-2.0",
    "ISC",
    "MIT",
    "Unicode-3.0",
    "Zlib",
}
ALLOWED_IN_TOOLS = ALLOWED | {"MPL-2.0"}
# To npm these are tools, but the built web app holds some of their code.
BUNDLED = {"esm-env", "svelte", "vite"}
LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)


@dataclass(frozen=True)
class Dependency:
    name: str
    licence: str
    folder: Path
    is_shipped: bool


def output(*command: str) -> str:
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def crates(*flags: str) -> Iterator[Dependency]:
    found = json.loads(
        output("cargo", "metadata", "--format-version=1", "--locked", *flags)
    )
    tree = output(
        *["cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none"]
    )
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    for crate in found["packages"]:
        name = f"{crate['name']} v{crate['version']}"
        if crate["source"]:
            folder = Path(crate["manifest_path"]).parent
            yield Dependency(name, crate["license"] or "", folder, name in linked)


def npm_packages() -> Iterator[Dependency]:
    lock = json.loads((ROOT / "package-lock.json").read_text())
    for path, package in lock["packages"].items():
        _, is_installed, name = path.rpartition("node_modules/")
        if is_installed and not package.get("link"):
            yield Dependency(
                f"{name} v{package['version']} (npm)",
                package.get("license", ""),
                ROOT / path,
                name in BUNDLED or not package.get("dev"),
            )


def permits(expression: str, allowed: set[str]) -> bool:
    """Whether an SPDX expression can be met. Whatever is not understood cannot."""
    if group := re.search(r"\(([^()]*)\)", expression):
        verdict = min(allowed) if permits(group[1], allowed) else "refused"
        return permits(expression.replace(group[0], verdict), allowed)
    return any(
        all(term.strip() in allowed for term in choice.split(" AND "))
        for choice in re.split(" OR |/", expression)
    )


def check() -> None:
    refused = [
        f"{it.name}: {it.licence or 'no licence'}"
        for it in [*crates(), *npm_packages()]
        if not permits(it.licence, ALLOWED if it.is_shipped else ALLOWED_IN_TOOLS)
    ]
    if refused:
        sys.exit("\n".join(["These licences are not allowed:", *refused]))


def texts(dependency: Dependency) -> list[str]:
    """Also from folders below, where a crate keeps the C library that it builds."""
    paths = sorted(
        path
        for path in dependency.folder.rglob("*")
        if LICENCE_FILE.match(path.name)
        and path.is_file()
        and path.suffix not in {".rs", ".js"}
        and "node_modules" not in path.relative_to(dependency.folder).parts
    )
    found = [path.read_text("utf-8", "replace").strip() for path in paths]
    return found or ["Published under the licence named above, without a text."]


def notices() -> None:
    host = output("rustc", "--print", "host-tuple").strip()
    words = (ROOT / "games/fourplay/words/COPYRIGHT").read_text("utf-8")
    users = defaultdict(list, {words: ["SCOWL, the source of Fourplay's words"]})
    for it in [*crates(f"--filter-platform={host}"), *npm_packages()]:
        if not it.is_shipped:
            continue
        if not it.folder.is_dir():
            sys.exit(f"{it.name} is not installed. Run `npm ci`.")
        for text in dict.fromkeys(texts(it)):
            users[text].append(f"{it.name}: {it.licence}")
    print("Parlor includes the work of others, under the terms below.")
    for text, names in users.items():
        print("", "=" * 80, *names, "-" * 80, text, sep="\n")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["check"]:
            check()
        case ["notices"]:
            notices()
        case _:
            sys.exit(__doc__)
