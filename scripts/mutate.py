#!/usr/bin/env python3
"""Shifts or removes one guard in correct code, and compares cudalint with nvcc on the result.

Each mutant lies beside its original for a moment.
Exit status: 0 if the two agree on which targets break, 1 if not.
"""

import argparse
import random
import re
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from corpus import Source, find_sources, parse_arguments, plain_archs
from differential import Verdicts, add_arch_option, judge

GUARD = re.compile(
    rb"^[ \t]*#[ \t]*(?:el)?if\b.*?(?P<test>__CUDA_ARCH__ *(?P<sign>[<>]=?) *(?P<limit>\d{3,4}))",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Mutant:
    original: Source
    change: str
    text: bytes


def mutants_of(source: Source, archs: list[str]) -> Iterator[Mutant]:
    text = source.path.read_bytes()
    limits = sorted({int(re.sub(r"\D", "", arch)) * 10 for arch in archs})
    for guard in GUARD.finditer(text):
        line = text.count(b"\n", 0, guard.start()) + 1
        sign, limit = guard["sign"].decode(), int(guard["limit"])
        # The two nearest on either side, where mistakes are likeliest.
        nearest = [n for n in limits if n < limit][-2:] + [n for n in limits if n > limit][:2]
        tests = [f"__CUDA_ARCH__ {sign} {other}" for other in nearest]
        tests.append("defined(__CUDA_ARCH__)" if sign.startswith(">") else "0")
        for test in tests:
            changed = text[: guard.start("test")] + test.encode() + text[guard.end("test") :]
            yield Mutant(source, f"{line}: '{guard['test'].decode()}' to '{test}'", changed)


def judge_mutant(program: str, mutant: Mutant, archs: list[str]) -> Verdicts:
    with tempfile.NamedTemporaryFile(dir=mutant.original.path.parent, suffix=".cu") as file:
        Path(file.name).write_bytes(mutant.text)
        return judge(program, replace(mutant.original, path=Path(file.name)), archs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arch_option(parser)
    parser.add_argument("--count", type=int, default=100, help="how many mutants to try")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parse_arguments(parser)
    archs = arguments.arch or plain_archs()
    mutants = [m for source in find_sources(arguments) for m in mutants_of(source, archs)]
    if not mutants:
        sys.exit("no file compares __CUDA_ARCH__ with a number")
    random.Random(arguments.seed).shuffle(mutants)
    del mutants[arguments.count :]

    agreed = broken = 0
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = pool.map(lambda mutant: judge_mutant(arguments.cudalint, mutant, archs), mutants)
        for mutant, verdicts in zip(mutants, results, strict=True):
            broken += bool(verdicts.nvcc)
            agreed += not verdicts.disagreements()
            for line in verdicts.disagreements():
                print(f"{mutant.original.path}:{mutant.change}: {line}", flush=True)
    print(f"{agreed} of {len(mutants)} mutants agree; nvcc refuses {broken} on some target")
    return int(agreed != len(mutants))


if __name__ == "__main__":
    sys.exit(main())
