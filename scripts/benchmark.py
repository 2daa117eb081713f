#!/usr/bin/env python3
"""Times cudalint beside nvcc, and prints a Markdown table.

The edit is made on a copy that lies beside each file for a moment. --arch shortens nvcc's part
alone: cudalint always checks every architecture.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from corpus import Source, find_sources, parse_arguments, plain_archs, write_database
from language_client import Editor
from shapes import SHAPES, Files

ONE_ARCH = "sm_90"
HOST_ONLY = "cuda-device-host-only"


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mib: float
    status: int
    wall_seconds: float


def measure(command: list[str], directory: Path) -> Cost:
    quiet = subprocess.DEVNULL
    start = time.monotonic()
    process = subprocess.Popen(command, cwd=directory, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    seconds = usage.ru_utime + usage.ru_stime
    return Cost(seconds, usage.ru_maxrss / 1024, process.returncode, time.monotonic() - start)


def total(costs: Iterable[Cost]) -> float:
    return sum(cost.seconds for cost in costs)


def edited(text: str) -> str:
    """With one more statement in the first kernel, or with a kernel where it has none."""
    new = re.sub(r"__global__[^;{]*\{", r"\g<0> (void)0;", text, count=1)
    return new if new != text else text + "\n__global__ void added(int *out) { *out = 1; }\n"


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

    def alone(self, source: Source) -> Cost:
        with tempfile.TemporaryDirectory() as cache:
            return self.cudalint([source], cache)

    def after_edit(self, source: Source) -> Cost:
        text = source.path.read_text("latin-1")
        with tempfile.NamedTemporaryFile(dir=source.path.parent, suffix=".cu") as file:
            copy = replace(source, path=Path(file.name))
            copy.path.write_text(text, "latin-1")
            self.cudalint([copy], "cache")
            copy.path.write_text(edited(text), "latin-1")
            return self.cudalint([copy], "cache")

    def in_editor(self, source: Source, edits: int) -> tuple[float, list[float]]:
        """The median time until a new fault shows, and the server's memory after each edit."""
        database = write_database([source], self.scratch)
        command = [self.program, "server", f"-p{database}", f"--cache-dir={self.scratch / 'cache'}"]
        text = source.path.read_text("latin-1")
        editor = Editor(command, source.path, text)
        editor.diagnostics()
        times, sizes = [], []
        for count in range(edits):
            added = f"\n__global__ void added() {{ throw {count}; }}\n"
            times.append(editor.edit(text + added, HOST_ONLY))
            sizes.append(editor.resident_mib())
        editor.close()
        return statistics.median(times), sizes


def compare(bench: Bench, sample: list[Source], archs: list[str]) -> None:
    built = zip(sample, bench.nvcc(sample, ONE_ARCH), strict=True)
    peers = {source: cost for source, cost in built if cost.status == 0}
    if not peers:
        sys.exit(f"nvcc builds none of the files for {ONE_ARCH}")
    sources = list(peers)
    one = total(peers.values())
    every = one + sum(total(bench.nvcc(sources, arch)) for arch in archs if arch != ONE_ARCH)
    cold = bench.cudalint(sources, "cache")
    unchanged = bench.cudalint(sources, "cache")
    print(f"{len(sources)} of {len(sample)} files; nvcc refuses the others for {ONE_ARCH}.\n")
    print(f"| File | nvcc for {ONE_ARCH} | Alone | After an edit | Editor |\n|---|---|---|---|---|")
    alone, gains, edits, waits = [], [], [], []
    for source, peer in peers.items():
        first, edit = bench.alone(source), bench.after_edit(source)
        wait, _ = bench.in_editor(source, 3)
        print(
            f"| {source.path.name} | {peer.seconds:.2f} s | {first.seconds:.2f} s"
            f" | {edit.seconds:.2f} s | {wait:.3f} s |",
            flush=True,
        )
        alone.append(first.seconds / peer.seconds)
        gains.append(peer.seconds / edit.seconds)
        edits.append(edit)
        waits.append(peer.wall_seconds / wait)

    print("\n| Measure | Value |\n|---|---|")
    for name, value in [
        ("Cold run, seconds", cold.seconds),
        (f"Cold, times faster than nvcc for {len(archs)} architectures", every / cold.seconds),
        (f"The worst file alone, as a ratio to nvcc for {ONE_ARCH}", max(alone)),
        (f"After an edit, times faster than nvcc for {ONE_ARCH}", one / total(edits)),
        ("The same for the worst file", min(gains)),
        ("Editor, the same in wall time for the median file", statistics.median(waits)),
        ("Nothing changed, per cent of the cold run", 100 * unchanged.seconds / cold.seconds),
        ("Peak memory of a worker, MiB", cold.peak_mib),
        ("Peak memory of nvcc, MiB", max(cost.peak_mib for cost in peers.values())),
    ]:
        print(f"| {name} | {value:.2f} |")


def growth(bench: Bench, sources: list[Source], edits: int) -> None:
    print(f"| File | MiB after the first edit | After {edits} |\n|---|---|---|")
    for source in sources:
        _, sizes = bench.in_editor(source, edits)
        print(f"| {source.path.name} | {sizes[0]:.1f} | {sizes[-1]:.1f} |")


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
    parser.add_argument(
        "--edits", type=int, metavar="N", help="show the server's memory over so many edits"
    )
    arguments = parse_arguments(parser)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments, Path(scratch))
        if arguments.scaling:
            scale(bench, arguments.scaling)
        elif arguments.edits:
            growth(bench, find_sources(arguments), arguments.edits)
        elif arguments.cost_of:
            cost_of(bench, find_sources(arguments), arguments.cost_of)
        else:
            archs = list(dict.fromkeys([ONE_ARCH, *(arguments.arch or plain_archs())]))
            compare(bench, find_sources(arguments), archs)


if __name__ == "__main__":
    main()
