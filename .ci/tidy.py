#!/usr/bin/env python3
"""Runs clang-tidy on C++ sources, with those of a folder joined into one translation unit.

Most of clang-tidy's time goes into the libraries' headers, which joined sources read once. Where
joined sources do not pass, because of a finding or a clash of names, each half is tried in turn.
So only a source that fails alone is reported.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CONFIG = Path(__file__).resolve().parent.parent / ".clang-tidy"

# clang-format indents nothing at namespace scope, and everything else.
DECLARED_NAME = re.compile(
    rb"^(?!namespace|using namespace)(?:\w[^(={;\n]*?[ *&])??(\w+)(?: ?[(={;\[]| : )", re.M
)
CHECK_OR_TEST = re.compile(rb"^(extern const Check |TEST)", re.M)
OWN_NAMESPACE = re.compile(rb"^namespace (cudalint[\w:]*) \{", re.M)
REACHES_NEXT_SOURCE = re.compile(rb"^(using (?!namespace)[^=;]*;| *namespace \w+ =|#define)", re.M)

Flags = tuple[str, ...]


class Source:
    def __init__(self, path: Path, flags: Flags, number: int) -> None:
        self.path, self.flags, self.text = path, flags, path.read_bytes()
        # A using-declaration or an alias would count as used if the next source used it, and a
        # macro would change that source.
        self.must_be_last = bool(REACHES_NEXT_SOURCE.search(self.text))
        self.names: set[bytes] = set(DECLARED_NAME.findall(self.text))
        # No other source calls into these, so each can have a namespace to itself.
        if CHECK_OR_TEST.search(self.text):
            self.text, moved = OWN_NAMESPACE.subn(rb"namespace \1::source%d {" % number, self.text)
            if moved:
                self.names.clear()

    def can_follow(self, other: "Source") -> bool:
        return not other.must_be_last and not self.names & other.names


def read_flags(build: Path) -> dict[Path, Flags]:
    """Returns each source's flags, less the compiler, the input and the output."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_bytes()):
        words = shlex.split(entry["command"])
        flags[Path(entry["file"]).resolve()] = tuple(words[1 : words.index("-o")])
    return flags


def make_batches(sources: list[Source]) -> list[list[Source]]:
    """Returns the largest first, so that no core waits for it at the end."""
    groups: dict[tuple[Path, Flags], list[list[Source]]] = defaultdict(list)
    for source in sorted(sources, key=lambda source: source.must_be_last):
        group = groups[source.path.parent, source.flags]
        if batch := next((batch for batch in group if all(map(source.can_follow, batch))), None):
            batch.append(source)
        else:
            group.append([source])
    return sorted((batch for group in groups.values() for batch in group), key=len, reverse=True)


def run_tidy(path: Path, flags: Flags) -> str:
    """Returns what clang-tidy says if it fails, and else nothing."""
    command = ["clang-tidy-22", "--quiet", f"--config-file={CONFIG}", str(path), "--", *flags]
    run = subprocess.run(command, capture_output=True, text=True, errors="replace")
    return f"{run.stdout}{run.stderr}{path} fails clang-tidy\n" if run.returncode else ""


def complaints(batch: list[Source]) -> str:
    first = batch[0]
    if len(batch) == 1:
        return run_tidy(first.path, first.flags)
    # Joined by text, not by #include: some checks look at the main file only.
    with tempfile.NamedTemporaryFile(suffix=".cpp") as joined:
        joined.write(b"\n".join(source.text for source in batch))
        joined.flush()
        said = run_tidy(Path(joined.name), first.flags)
    if not said:
        return ""
    cause = re.search("error: .*|$", said)
    print(f"halving {len(batch)} sources of {first.path.parent}: {cause and cause[0]}", flush=True)
    middle = len(batch) // 2
    return complaints(batch[:middle]) + complaints(batch[middle:])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder of compile_commands.json")
    parser.add_argument("paths", nargs="+", type=lambda path: Path(path).resolve())
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    given = parser.parse_args()

    flags = read_flags(given.build)
    if strays := [str(path) for path in given.paths if path not in flags]:
        sys.exit(f"part of no target: {' '.join(strays)}")
    sources = [Source(path, flags[path], number) for number, path in enumerate(given.paths)]
    with ThreadPoolExecutor(given.jobs) as pool:
        said = "".join(pool.map(complaints, make_batches(sources)))
    print(said, end="")
    return int(bool(said))


if __name__ == "__main__":
    sys.exit(main())
