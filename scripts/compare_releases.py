#!/usr/bin/env python3
"""Lints files with one toolkit for another release, and lists where that release's nvcc disagrees.

A failure or a finding counts only if the first toolkit builds the file. Exit status: 0 if the two
agree, 1 if not.
"""

import argparse
import hashlib
import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from corpus import Source, find_sources, parse_arguments, write_database


@dataclass(frozen=True)
class Compiler:
    root: Path
    arch: str
    verdicts: Path

    def release(self) -> str:
        said = subprocess.check_output([self.root / "bin/nvcc", "--version"], text=True)
        return said.partition("release ")[2].partition(",")[0]

    def error(self, source: Source) -> str:
        """The first error, or nothing if the file builds. Optimisers have no say in that."""
        command = [str(self.root / "bin/nvcc"), *source.flags, "-c", str(source.path)]
        command += ["-arch=" + self.arch.replace("sm", "compute"), "-o", "/dev/null"]
        command += ["-w", "-Xcicc=-O0", "-Xcompiler=-fsyntax-only"]
        kept = self.verdicts / hashlib.sha256(repr(command).encode()).hexdigest()
        if not kept.exists():
            done = subprocess.run(
                command, cwd=source.directory, capture_output=True, text=True, errors="replace"
            )
            errors = [line for line in done.stderr.splitlines() if "error" in line]
            kept.write_text([*errors, "it failed"][0] if done.returncode else "")
        return kept.read_text()


def finding_for(program: str, source: Source, home: Compiler, release: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        command = [program, "--format=json", "--checks=cuda-toolkit-api", f"--arch={home.arch}"]
        command += [f"--cuda-path={home.root}", f"--min-cuda={release}", f"--max-cuda={release}"]
        command += ["-p", str(write_database([source], Path(scratch))), str(source.path)]
        done = subprocess.run(command, capture_output=True, text=True)
    if not done.stdout:
        sys.exit(done.stderr)
    findings = json.loads(done.stdout)["findings"]
    return next((f"{each['path']}:{each['line']}: {each['message']}" for each in findings), "")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, required=True, help="the toolkit to lint with")
    parser.add_argument("--other", type=Path, required=True, help="the toolkit that judges")
    parser.add_argument("--verdicts", type=Path, required=True, help="keeps nvcc's answers")
    arguments = parse_arguments(parser)
    arguments.verdicts.mkdir(parents=True, exist_ok=True)
    arch = (arguments.arch or ["sm_80"])[0]
    home = Compiler(arguments.home, arch, arguments.verdicts)
    other = Compiler(arguments.other, arch, arguments.verdicts)
    release = other.release()

    def judge(source: Source) -> tuple[str, str] | None:
        error = other.error(source)
        if error and home.error(source):
            return None
        finding = finding_for(arguments.cudalint, source, home, release)
        return None if finding and home.error(source) else (error, finding)

    sources = find_sources(arguments, suffixes=(".cu", ".cpp"))
    built = refused = found = false = 0
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for source, verdict in zip(sources, pool.map(judge, sources), strict=True):
            if verdict is None:
                continue
            error, finding = verdict
            built += not error
            refused += bool(error)
            found += bool(error and finding)
            false += bool(finding and not error)
            if bool(error) != bool(finding):
                said = f"nvcc says: {error}" if error else f"cudalint says: {finding}"
                print(f"{source.path}: only {said}", flush=True)
    print(f"nvcc {release} refuses {refused} files, of which {found} have a finding;", end=" ")
    print(f"it builds {built}, of which {false} have one")
    return int(found != refused or false > 0)


if __name__ == "__main__":
    sys.exit(main())
