#!/usr/bin/env python3
"""Builds each file with nvcc for each architecture, and lists where cudalint disagrees.

Exit status: 0 if the two agree on which targets break, 1 if not.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from corpus import Source, find_sources, parse_arguments, plain_archs, write_database


@dataclass(frozen=True)
class Verdicts:
    """The targets that each tool says do not build, with its first message."""

    nvcc: dict[str, str]
    cudalint: dict[str, str]
    status: str

    def disagreements(self) -> list[str]:
        return [
            f"{arch}: only {tool} says: {message}"
            for tool, own, other in [
                ("nvcc", self.nvcc, self.cudalint),
                ("cudalint", self.cudalint, self.nvcc),
            ]
            for arch, message in own.items()
            if arch not in other
        ]


def nvcc_error(source: Source, arch: str) -> str | None:
    done = subprocess.run(
        source.nvcc(arch), cwd=source.directory, capture_output=True, text=True, errors="replace"
    )
    if done.returncode == 0:
        return None
    lines = (done.stderr + done.stdout).splitlines()
    return next((line for line in lines if "error" in line), f"exit status {done.returncode}")


def judge(program: str, source: Source, archs: list[str]) -> Verdicts:
    with tempfile.TemporaryDirectory() as scratch:
        # As for nvcc, there is no host pass.
        device_alone = replace(source, flags=(*source.flags, "-cubin"))
        database = write_database([device_alone], Path(scratch))
        command = [program, "--format=json", f"--arch={','.join(archs)}", "-p", str(database)]
        done = subprocess.run([*command, str(source.path)], capture_output=True, text=True)
    if not done.stdout:
        sys.exit(done.stderr)
    report = json.loads(done.stdout)
    return Verdicts(
        {arch: error for arch in archs if (error := nvcc_error(source, arch))},
        {
            arch: f"{finding['path']}:{finding['line']}: {finding['message']}"
            for finding in reversed(report["findings"])
            if "breaks the build" in finding["message"]
            for arch in finding["archs"]
        },
        report["files"][0]["status"],
    )


def main() -> int:
    arguments = parse_arguments(argparse.ArgumentParser(description=__doc__))
    archs = arguments.arch or plain_archs()
    sources = find_sources(arguments)
    agreed = broken = 0
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = pool.map(lambda source: judge(arguments.cudalint, source, archs), sources)
        for source, verdicts in zip(sources, results, strict=True):
            broken += bool(verdicts.nvcc)
            agreed += not verdicts.disagreements()
            for line in verdicts.disagreements():
                print(f"{source.path} ({verdicts.status}): {line}", flush=True)
    print(f"{agreed} of {len(sources)} files agree; nvcc refuses {broken} on some target")
    return int(agreed != len(sources))


if __name__ == "__main__":
    sys.exit(main())
