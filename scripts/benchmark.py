#!/usr/bin/env python3
"""Times cudalint beside nvcc and clang-tidy, in CPU seconds, and prints a Markdown table.

The edit is made on a copy that lies beside each file for a moment. --arch shortens nvcc's part
alone: cudalint always checks every architecture.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from corpus import Source, find_sources, parse_arguments, plain_archs, write_database
from shapes import SHAPES, Files

ONE_ARCH = "sm_90"


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mib: float
    status: int


def measure(command: list[str], directory: Path) -> Cost:
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=directory, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, process.returncode)


def total(costs: Iterable[Cost]) -> float:
    return sum(cost.seconds for cost in costs)


class Bench:
    def __init__(self, arguments: argparse.Namespace, scratch: Path) -> None:
        self.program: str = arguments.cudalint
        self.jobs: int = arguments.jobs
        self.scratch = scratch

    def nvcc(self, sources: list[Source], arch: str) -> list[Cost]:
        with ThreadPoolExecutor(self.jobs) as pool:
            costs = list(pool.map(lambda one: measure(one.nvcc(arch), one.directory), sources))
        print(f"nvcc for {arch}: {total(costs):.1f} s", file=sys.stderr)
        return costs

    def command(self, sources: list[Source]) -> list[str]:
        database = write_database(sources, self.scratch)
        return [self.program, "-p", str(database), *(str(source.path) for source in sources)]

    def cudalint(self, sources: list[Source], cache: str, *more: str) -> Cost:
        options = [f"--cache-dir={self.scratch / cache}", f"-j{self.jobs}", *more]
        cost = measure(self.command(sources) + options, self.scratch)
        if cost.status not in (0, 1):
            sys.exit("cudalint failed on a file, so its time would mean nothing")
        return cost

    def after_edit(self, source: Source, cache: str) -> Cost:
        text = source.path.read_bytes()
        edited = re.sub(rb"__global__[^;{]*\{", rb"\g<0> (void)0;", text, count=1)
        if edited == text:
            edited += b"\n__global__ void added(int *out) { *out = 1; }\n"
        with tempfile.NamedTemporaryFile(dir=source.path.parent, suffix=".cu") as file:
            copy = replace(source, path=Path(file.name))
            copy.path.write_bytes(text)
            self.cudalint([copy], cache)
            copy.path.write_bytes(edited)
            return self.cudalint([copy], cache)

    def clang_tidy(self, sources: list[Source]) -> list[Cost]:
        exported = subprocess.check_output([*self.command(sources), "--export-compile-commands"])
        (self.scratch / "compile_commands.json").write_bytes(exported)
        tidy = ["clang-tidy-22", "--config={Checks: [-*, bugprone-*]}", "-p", "."]
        return [measure([*tidy, str(source.path)], self.scratch) for source in sources]


def compare(bench: Bench, sample: list[Source], archs: list[str]) -> None:
    built = [
        (source, cost)
        for source, cost in zip(sample, bench.nvcc(sample, ONE_ARCH), strict=True)
        if cost.status == 0
    ]
    if not built:
        sys.exit(f"nvcc builds none of the files for {ONE_ARCH}")
    sources = [source for source, _ in built]
    one = total(cost for _, cost in built)
    every = one + sum(total(bench.nvcc(sources, arch)) for arch in archs if arch != ONE_ARCH)
    tidy = bench.clang_tidy(sources)
    cold = bench.cudalint(sources, "cache")
    unchanged = bench.cudalint(sources, "cache")
    edits = [bench.after_edit(source, "cache") for source in sources]
    gains = [cost.seconds / edit.seconds for (_, cost), edit in zip(built, edits, strict=True)]

    print(f"{len(sources)} of {len(sample)} files; nvcc refuses the others for {ONE_ARCH}.\n")
    print("| Run | cudalint | Peer | Ratio |\n|---|---|---|---|")
    for name, own, peer in [
        (f"Cold, against nvcc for {len(archs)} architectures", cold.seconds, every),
        (f"Cold, against nvcc for {ONE_ARCH}", cold.seconds, one),
        ("Cold, against clang-tidy's one pass", cold.seconds, total(tidy)),
        (f"After an edit, against nvcc for {ONE_ARCH}", total(edits), one),
        ("Nothing changed, against the cold run", unchanged.seconds, cold.seconds),
    ]:
        print(f"| {name} | {own:.2f} s | {peer:.1f} s | {peer / own:.1f} |")
    print(f"\nAfter an edit, file by file: {min(gains):.1f} to {max(gains):.1f} times.")
    peer_peak = max(cost.peak_mib for _, cost in built)
    print(f"Peak memory: {cold.peak_mib:.0f} MiB; nvcc {peer_peak:.0f} MiB.")


def cost_of(bench: Bench, sources: list[Source], checks: str) -> None:
    without = bench.cudalint(sources, "without", f"--checks=cuda-*,-{checks}")
    full = bench.cudalint(sources, "full")
    print(f"| Files | Cold | Without {checks} | Ratio | Memory |\n|---|---|---|---|---|")
    print(
        f"| {len(sources)} | {full.seconds:.1f} s | {without.seconds:.1f} s"
        f" | {full.seconds / without.seconds:.2f} | {full.peak_mib / without.peak_mib:.2f} |"
    )


def scale(bench: Bench, pattern: str) -> None:
    """Both runs find nvcc's own headers precompiled, so that these do not hide the growth."""
    options = [f"--cache-dir={bench.scratch / 'cache'}", f"-j{bench.jobs}"]

    def lint(files: Files) -> tuple[Cost, Cost]:
        folder = Path(tempfile.mkdtemp(dir=bench.scratch))
        for name, text in files.items():
            (folder / name).write_text(text)
        first, again = (measure([bench.program, *options, "."], folder) for _ in range(2))
        if first.status not in (0, 1):
            sys.exit("cudalint failed on a file, so its time would mean nothing")
        return first, again

    lint(SHAPES[0].files(1))
    print("| Ten times the | From | Seconds | Time | Time from the cache | Memory |")
    print("|---|---|---|---|---|---|")
    for shape in SHAPES:
        if re.search(pattern, shape.name):
            small, small_again = lint(shape.files(shape.size))
            large, large_again = lint(shape.files(shape.size * 10))
            print(
                f"| {shape.name} | {shape.size:,} | {small.seconds:.2f}"
                f" | {large.seconds / small.seconds:.1f}"
                f" | {large_again.seconds / small_again.seconds:.1f}"
                f" | {large.peak_mib / small.peak_mib:.1f} |",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--scaling",
        nargs="?",
        const=".",
        metavar="REGEX",
        help="time generated code of two sizes: all shapes, or those whose names match",
    )
    parser.add_argument(
        "--cost-of", metavar="GLOB", help="time a cold run with and without these checks"
    )
    arguments = parse_arguments(parser)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments, Path(scratch))
        if arguments.scaling:
            scale(bench, arguments.scaling)
        elif arguments.cost_of:
            cost_of(bench, find_sources(arguments), arguments.cost_of)
        else:
            archs = list(dict.fromkeys([ONE_ARCH, *(arguments.arch or plain_archs())]))
            compare(bench, find_sources(arguments), archs)


if __name__ == "__main__":
    main()
