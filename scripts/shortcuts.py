#!/usr/bin/env python3
"""Plants faults in a copy of real code, and requires the findings that --exhaustive gives.

Each source gets one in a kernel or a device function, under a random guard. So do some of the
project's headers that they include, where the fault may be in code that nothing calls.
Exit status: 0 if the reports agree, 1 if not.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from corpus import Source, find_sources, parse_arguments, plain_archs, write_database
from plant import common_code, copy_project, guard

FUNCTION = re.compile(r"\b__(?:global|device)__\b[^;{}=]*\)\s*\{")
FAULTS = [
    "throw 1;",
    "(void)__reduce_add_sync(~0u, 1u); (void)__isClusterShared(nullptr);",
    'asm volatile("fence.proxy.async;");',
    "{ __shared__ volatile int planted[2]; planted[2] = 1; }",
]


def bodies(file: Path) -> list[int]:
    code = common_code(file.read_bytes().decode("latin-1"))
    return [
        found.end()
        for found in FUNCTION.finditer(code)
        if "constexpr" not in code[code.rfind("\n", 0, found.start()) : found.end()]
    ]


def plant(file: Path, draw: random.Random, values: list[int]) -> None:
    text = file.read_bytes()
    fault = f"\n#if {guard(draw, values)}\n{draw.choice(FAULTS)}\n#endif\n"
    at = draw.choice(bodies(file) or [len(text)])
    added = fault if at < len(text) else f"\n__global__ void planted() {{{fault}}}\n"
    file.write_bytes(text[:at] + added.encode() + text[at:])


def headers_of(source: Source) -> set[Path]:
    command = ["nvcc", *source.flags, "-MM", str(source.path)]
    rule = subprocess.check_output(command, cwd=source.directory, text=True)
    return {(source.directory / word).resolve() for word in rule.split()[3:] if word != "\\"}


def report(command: list[str], folder: Path) -> set[str]:
    whole = json.loads(subprocess.run(command, stdout=subprocess.PIPE, cwd=folder).stdout)
    return {f"{each['path']}: {each['status']}" for each in whole["files"]} | {
        f"{each['path']}:{each['line']}: {each['message']} [{each['check']}]"
        for each in whole["findings"]
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--headers", type=int, default=2, help="how many of them get a fault")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parse_arguments(parser)
    draw = random.Random(arguments.seed)
    archs = arguments.arch or plain_archs()
    values = [int(name.removeprefix("sm_")) * 10 for name in archs]
    originals = find_sources(arguments)
    with tempfile.TemporaryDirectory() as scratch:
        home = originals[0].directory
        copy = copy_project(home, Path(scratch).resolve())
        sources = [
            Source(copy / each.path.relative_to(home), copy, each.flags) for each in originals
        ]
        included = set().union(*map(headers_of, sources))
        headers = sorted(path for path in included if path.is_relative_to(copy) and bodies(path))
        chosen = draw.sample(headers, min(arguments.headers, len(headers)))
        for file in [source.path for source in sources] + chosen:
            plant(file, draw, values)
        command = [arguments.cudalint, f"-j{arguments.jobs}", "--format=json", "--no-cache"]
        command += ["-p", str(write_database(sources, Path(scratch))), f"--arch={','.join(archs)}"]
        command += [str(source.path) for source in sources]
        fast, slow = report(command, copy), report([*command, "--exhaustive"], copy)
    for line in sorted(fast ^ slow):
        print("only with --exhaustive:" if line in slow else "only without it:", line)
    print(f"{len(sources) + len(chosen)} faults, {len(slow) - len(sources)} findings,", end=" ")
    print(f"{len(fast ^ slow)} differences")
    return int(fast != slow)


if __name__ == "__main__":
    sys.exit(main())
