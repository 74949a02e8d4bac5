"""What cargo-deny cannot do.

`check-npm` holds the npm packages to the licences that deny.toml allows.
`notices` prints the licence texts of the crates and npm packages in the binary.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# These are allowed only in npm packages that the binary does not include.
ALSO_ALLOWED_IN_TOOLS = {
    "0BSD",
    "Apache-2.0 WITH LLVM-exception",
    "BlueOak-1.0.0",
    "MPL-2.0",
}
# These tools give their licence only in their README or licence file.
UNDECLARED = {"base64-arraybuffer": "MIT", "only": "MIT"}
# Paraglide's makers publish this for reading catalogues, but state no licence for it.
# None of its code is in the web app.
WITHOUT_LICENCE = ("@inlang/plugin-icu1 ",)
# To npm these are tools, but the built web app holds some of their code.
BUNDLED = {"@inlang/paraglide-js", "esm-env", "svelte", "vite"}
LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)


@dataclass(frozen=True)
class Dependency:
    name: str
    licence: str
    folder: Path
    is_shipped: bool


def output(*command: str) -> str:
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def linked_crates() -> Iterator[Dependency]:
    host = output("rustc", "--print", "host-tuple").strip()
    flags = ["--format-version=1", "--locked", f"--filter-platform={host}"]
    found = json.loads(output("cargo", "metadata", *flags))
    flags = ["--locked", "--edges=normal,no-proc-macro", "--prefix=none"]
    tree = output("cargo", "tree", *flags)
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    for crate in found["packages"]:
        name = f"{crate['name']} v{crate['version']}"
        if crate["source"] and name in linked:
            folder = Path(crate["manifest_path"]).parent
            yield Dependency(name, crate["license"] or "", folder, is_shipped=True)


def npm_packages() -> Iterator[Dependency]:
    lock = json.loads((ROOT / "package-lock.json").read_text())
    for path, package in lock["packages"].items():
        _, is_installed, name = path.rpartition("node_modules/")
        if is_installed and not package.get("link"):
            yield Dependency(
                f"{name} v{package['version']} (npm)",
                package.get("license", UNDECLARED.get(name, "")),
                ROOT / path,
                name in BUNDLED or not package.get("dev"),
            )


def permits(expression: str, allowed: set[str]) -> bool:
    """Understands an SPDX expression without inner parentheses, and refuses others."""
    flat = expression.removeprefix("(").removesuffix(")")
    choices = (choice.split(" AND ") for choice in flat.split(" OR "))
    return "(" not in flat and any(map(allowed.issuperset, choices))


def check_npm() -> None:
    import tomllib  # It is imported here so that `notices` also runs on Python 3.10.

    allowed = set(tomllib.loads((ROOT / "deny.toml").read_text())["licenses"]["allow"])
    allowed_in_tools = allowed | ALSO_ALLOWED_IN_TOOLS
    refused = [
        f"{it.name}: {it.licence or 'no licence'}"
        for it in npm_packages()
        if not it.name.startswith(WITHOUT_LICENCE)
        and not permits(it.licence, allowed if it.is_shipped else allowed_in_tools)
    ]
    if refused:
        sys.exit("\n".join(["These licences are not allowed:", *refused]))


def texts(dependency: Dependency) -> list[str]:
    """Searches subfolders too, where a crate keeps any C library that it builds."""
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
    words = (ROOT / "games/fourplay/words/COPYRIGHT").read_text("utf-8")
    users = defaultdict(list, {words: ["SCOWL, the source of Fourplay's words"]})
    for it in [*linked_crates(), *npm_packages()]:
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
        case ["check-npm"]:
            check_npm()
        case ["notices"]:
            notices()
        case _:
            sys.exit(__doc__)
