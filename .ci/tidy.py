#!/usr/bin/env python3
"""Runs clang-tidy on C++ sources, with those of a folder joined into one translation unit.

Most of clang-tidy's time goes into the libraries' headers, which joined sources read once. Where
joined sources do not pass, because of a finding or of a name that two of them define, each half is
tried in turn. So only a source that fails alone is reported.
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
# A using-declaration or a namespace alias would count as used if the next source used it, and a
# macro would change that source.
REACHES_NEXT_SOURCE = re.compile(
    rb"^(using (?!namespace)[^=;]*;| *namespace \w+ =|# *define)", re.MULTILINE
)

Flags = tuple[str, ...]


def read_flags(build: Path) -> dict[Path, Flags]:
    """Returns each source's flags, less the compiler, the input and the output."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_bytes()):
        words = shlex.split(entry["command"])
        flags[Path(entry["file"]).resolve()] = tuple(words[1 : words.index("-o")])
    return flags


def run_tidy(source: Path, flags: Flags) -> str:
    """Returns what clang-tidy says if it fails, and else nothing."""
    command = ["clang-tidy-22", "--quiet", f"--config-file={CONFIG}", str(source), "--", *flags]
    run = subprocess.run(command, capture_output=True, text=True, errors="replace")
    return f"{run.stdout}{run.stderr}{source} fails clang-tidy\n" if run.returncode else ""


def complaints(sources: list[Path], flags: Flags) -> str:
    if len(sources) == 1:
        return run_tidy(sources[0], flags)
    # Joined by text, not by #include: some checks look at the main file only.
    with tempfile.NamedTemporaryFile(suffix=".cpp") as joined:
        joined.write(b"\n".join(source.read_bytes() for source in sources))
        joined.flush()
        if not run_tidy(Path(joined.name), flags):
            return ""
    print(f"{sources[0].parent}: halving {len(sources)} sources that fail together", flush=True)
    middle = len(sources) // 2
    return complaints(sources[:middle], flags) + complaints(sources[middle:], flags)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder of compile_commands.json")
    parser.add_argument("sources", nargs="+", type=lambda path: Path(path).resolve())
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    given = parser.parse_args()

    flags = read_flags(given.build)
    batches: dict[tuple[Path, Flags], list[Path]] = defaultdict(list)
    for source in given.sources:
        if source not in flags:
            sys.exit(f"{source} is part of no target")
        alone = REACHES_NEXT_SOURCE.search(source.read_bytes())
        batches[source if alone else source.parent, flags[source]].append(source)

    largest_first = sorted(batches.values(), key=len, reverse=True)
    with ThreadPoolExecutor(given.jobs) as pool:
        said = "".join(pool.map(lambda batch: complaints(batch, flags[batch[0]]), largest_first))
    print(said, end="")
    return int(bool(said))


if __name__ == "__main__":
    sys.exit(main())
