#!/usr/bin/env python3
"""Shifts or removes one guard in correct code, and compares cudalint with nvcc on the result.

Each mutant is made in a copy of the folder that holds all the sources, and is judged on the
targets whose branch it changes.
Exit status: 0 if the two agree on which targets break, 1 if not.
"""

import argparse
import operator
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from corpus import Source, find_sources, parse_arguments, plain_archs
from differential import Verdicts, judge

GUARD = re.compile(
    r"^[ \t]*#[ \t]*(?:el)?if\b.*?(?P<test>__CUDA_ARCH__ *(?P<sign>[<>]=?) *(?P<limit>\w+))",
    re.MULTILINE,
)
NAMED_LIMIT = re.compile(r"^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+(\d{3,4})\b", re.MULTILINE)
COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True)
class Mutant:
    source: Source
    file: Path
    change: str
    text: str
    archs: list[str]


def files_read_by(source: Source, root: Path) -> list[Path]:
    """Empty if nvcc cannot preprocess the source."""
    command = ["nvcc", *source.flags, "-M", str(source.path)]
    done = subprocess.run(command, cwd=source.directory, capture_output=True, text=True)
    words = re.findall(r"(?:\\ |[^\s\\])+", done.stdout.partition(":")[2])
    paths = {(source.directory / word.replace("\\ ", " ")).resolve() for word in words}
    return sorted(path for path in paths if path.is_relative_to(root))


def replacements(sign: str, limit: int, values: list[int]) -> Iterator[tuple[str, set[int]]]:
    """Each new test, with the values of __CUDA_ARCH__ for which it holds."""
    # The two nearest on either side, where mistakes are likeliest.
    for other in [n for n in values if n < limit][-2:] + [n for n in values if n > limit][:2]:
        yield f"__CUDA_ARCH__ {sign} {other}", {n for n in values if COMPARE[sign](n, other)}
    yield ("defined(__CUDA_ARCH__)", set(values)) if sign.startswith(">") else ("0", set())


def mutants_of(source: Source, root: Path, archs: list[str]) -> Iterator[Mutant]:
    value = {arch: int(re.sub(r"\D", "", arch)) * 10 for arch in archs}
    texts = {file: file.read_bytes().decode("latin-1") for file in files_read_by(source, root)}
    named = dict(pair for text in texts.values() for pair in NAMED_LIMIT.findall(text))
    for file, text in texts.items():
        for guard in GUARD.finditer(text):
            sign, limit = guard["sign"], str(named.get(guard["limit"], guard["limit"]))
            if not limit.isdigit():
                continue
            line = text.count("\n", 0, guard.start()) + 1
            before = {n for n in value.values() if COMPARE[sign](n, int(limit))}
            seen = [before]
            for test, after in replacements(sign, int(limit), sorted(set(value.values()))):
                if after not in seen:
                    seen.append(after)
                    yield Mutant(
                        source,
                        file,
                        f"{file.relative_to(root)}:{line}: '{guard['test']}' to '{test}'",
                        text[: guard.start("test")] + test + text[guard.end("test") :],
                        [arch for arch in archs if value[arch] in before ^ after],
                    )


def moved(source: Source, root: Path, copy: Path) -> Source:
    def move(path: Path) -> Path:
        return copy / path.relative_to(root) if path.is_relative_to(root) else path

    flags = [
        f"-I{move((source.directory / flag[2:]).resolve())}" if re.match("-I.", flag) else flag
        for flag in source.flags
    ]
    return Source(move(source.path), source.directory, tuple(flags))


def judge_mutant(program: str, mutant: Mutant, root: Path) -> Verdicts:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / root.name
        shutil.copytree(root, copy, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        changed = copy / mutant.file.relative_to(root)
        changed.write_bytes(mutant.text.encode("latin-1"))
        return judge(program, moved(mutant.source, root, copy), mutant.archs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100, help="how many mutants to try")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parse_arguments(parser)
    archs = arguments.arch or plain_archs()
    sources = find_sources(arguments)
    root = Path(os.path.commonpath([source.path.parent for source in sources]))
    mutants = [mutant for source in sources for mutant in mutants_of(source, root, archs)]
    if not mutants:
        sys.exit("no file compares __CUDA_ARCH__ with a number")
    random.Random(arguments.seed).shuffle(mutants)
    del mutants[arguments.count :]

    agreed = broken = failures = found = 0
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = pool.map(lambda mutant: judge_mutant(arguments.cudalint, mutant, root), mutants)
        for mutant, verdicts in zip(mutants, results, strict=True):
            agreed += not verdicts.disagreements()
            broken += bool(verdicts.nvcc)
            failures += len(verdicts.nvcc)
            found += len(verdicts.nvcc.keys() & verdicts.cudalint.keys())
            for line in verdicts.disagreements():
                print(f"{mutant.source.path}: {mutant.change}: {line}", flush=True)
    print(f"{agreed} of {len(mutants)} mutants agree; nvcc refuses {broken} on some target")
    print(f"cudalint reports {found} of the {failures} builds that fail")
    return int(agreed != len(mutants))


if __name__ == "__main__":
    sys.exit(main())
