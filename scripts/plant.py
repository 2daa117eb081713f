#!/usr/bin/env python3
"""Plants one fault in each of some files of real folders, and sees that folder runs report them.

The folders' projects are copied first. A fault is a `throw` in a kernel under a random guard, or a
pointer as an option's value beside a load. Where a file has neither a kernel nor a load, the fault
comes in a function of its own at the end. None goes under a test of the platform, such as
`#ifdef _WIN32`, since no build here may read it.
Exit status: 0 if each fault is reported or its file is named as partial, 1 if not.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from corpus import plain_archs

NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|^[ \t]*#(?:\\\r?\n|[^\n])*', re.S | re.M
)
CONDITIONAL = re.compile(r"[ \t]*#[ \t]*(if|endif)")
PLATFORM = re.compile(r"WIN(32|64)|__LP64__|__APPLE__|__QNX__|if 0")
KERNEL = re.compile(r"\b__global__\b[^;{}]*\{")
LOAD = re.compile(r"^(?=[^\n]*\bcuModuleLoad\w*\s*\()", re.M)
OPTION = (
    "{ unsigned plantedLevel = 3; CUmodule plantedModule;"
    " CUjit_option plantedKeys[] = {CU_JIT_OPTIMIZATION_LEVEL};"
    " void *plantedValues[] = {&plantedLevel};"
    ' cuModuleLoadDataEx(&plantedModule, "", 1, plantedKeys, plantedValues); }'
)


@dataclass(frozen=True)
class Fault:
    file: Path
    line: int
    check: str
    place: str


def guard(draw: random.Random, values: list[int]) -> str:
    """A condition that holds on at least one architecture."""
    value = draw.choice(values)
    return draw.choice(
        [
            f"__CUDA_ARCH__ == {value}",
            f"__CUDA_ARCH__ >= {value}",
            f"defined(__CUDA_ARCH__) && __CUDA_ARCH__ <= {value}",
            f"defined(__CUDA_ARCH__) && __CUDA_ARCH__ != {value}",
            f"__CUDA_ARCH__ / 100 == {value // 100}",
        ]
    )


def blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def common_code(text: str) -> str:
    """The text, with spaces for all that is not code on every platform."""
    tests: list[bool] = []
    lines = []
    for line in text.split("\n"):
        if (directive := CONDITIONAL.match(line)) and directive[1] == "if":
            tests.append(bool(PLATFORM.search(line)))
        elif directive:
            tests = tests[:-1]
        lines.append(blank(line) if any(tests) else line)
    return NOT_CODE.sub(lambda found: blank(found[0]), "\n".join(lines))


def plant(file: Path, draw: random.Random, values: list[int]) -> Fault:
    text = file.read_bytes().decode("latin-1")
    code = common_code(text)
    throw = f"\n#if {guard(draw, values)}\nthrow 1; // planted\n#endif\n"
    option = f"{OPTION} // planted\n"
    if kernels := [found.end() for found in KERNEL.finditer(code)]:
        at, added, place = draw.choice(kernels), throw, "in a kernel"
    elif loads := [found.start() for found in LOAD.finditer(code)]:
        at, added, place = draw.choice(loads), option, "beside a load"
    elif file.suffix == ".cu":
        at, added, place = (
            len(text),
            f"\n__global__ void planted() {{{throw}}}\n",
            "in a new kernel",
        )
    else:
        at, place = len(text), "beside a new load"
        added = f"\n#include <cuda.h>\nvoid planted(void) {option}"
    text = text[:at] + added + text[at:]
    file.write_bytes(text.encode("latin-1"))
    check = "cuda-device-host-only" if "kernel" in place else "cuda-jit-option-value"
    return Fault(file, text.count("\n", 0, text.index("// planted")) + 1, check, place)


def copy_project(folder: Path, scratch: Path) -> Path:
    """Returns the folder's place in the copy."""
    root = next((above for above in [folder, *folder.parents] if (above / ".git").exists()), folder)
    copy = Path(tempfile.mkdtemp(dir=scratch)) / root.name
    # A submodule's .git is what makes it a library.
    shutil.copytree(
        root, copy, symlinks=True, ignore=lambda at, _: [".git"] if Path(at) == root else []
    )
    subprocess.run(["git", "init", "-q", copy], check=True)
    return copy / folder.relative_to(root)


def lint(arguments: argparse.Namespace, folder: Path, faults: list[Fault]) -> Counter[str]:
    command = [arguments.cudalint, f"-j{arguments.jobs}", "--format=json", folder]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, cwd=folder).stdout)
    found = {(folder / one["path"], one["line"], one["check"]) for one in report["findings"]}
    status = {folder / one["path"]: one["status"] for one in report["files"]}
    outcomes: Counter[str] = Counter()
    for fault in faults:
        reported = (fault.file, fault.line, fault.check) in found
        named = status.get(fault.file) == "partial"
        outcome = "reported" if reported else "partial" if named else "missed"
        outcomes[outcome] += 1
        if not reported:
            print(f"{outcome}: {fault.file.relative_to(folder)}:{fault.line}, {fault.place}")
    return outcomes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=200, help="how many files get a fault")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cudalint", default="cudalint", help="the program to run")
    parser.add_argument("-j", "--jobs", type=int, default=2)
    arguments = parser.parse_args()
    draw = random.Random(arguments.seed)
    values = [int(name.removeprefix("sm_")) * 10 for name in plain_archs()]
    with tempfile.TemporaryDirectory() as scratch:
        copies = [copy_project(one.resolve(), Path(scratch).resolve()) for one in arguments.folders]
        files = [
            file
            for copy in copies
            for file in sorted(copy.rglob("*"))
            if file.suffix in (".cu", ".cpp", ".cc", ".c")
            or (file.suffix == ".cuh" and KERNEL.search(file.read_text("latin-1")))
        ]
        if len(files) < arguments.count:
            sys.exit(f"there are only {len(files)} files")
        faults = [plant(file, draw, values) for file in draw.sample(files, arguments.count)]
        outcomes: Counter[str] = Counter()
        for copy in copies:
            outcomes += lint(arguments, copy, [f for f in faults if f.file.is_relative_to(copy)])
    places = Counter(fault.place for fault in faults)
    print(
        f"{len(faults)} faults: " + ", ".join(f"{n} {place}" for place, n in places.most_common())
    )
    print(", ".join(f"{outcomes[name]} {name}" for name in ("reported", "partial", "missed")))
    return int(outcomes["missed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
