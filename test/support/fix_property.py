"""Fixes generated programs, and requires that each build of them does what it did before.

fix_property.py [--first=SEED] [--seeds=N] [--functions=N] SCRATCH
"""

import argparse
import difflib
import json
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

from fix_programs import generate

INPUTS = Path(__file__).resolve().parents[1] / "tool/fix/Inputs"
CUDA = f"-isystem{Path(shutil.which('nvcc')).resolve().parents[1] / 'include'}"
BUILDS = [[], ["-DDEBUG", "-fopenmp"], ["-DNDEBUG", "-DALT"]]
WARNINGS = ["-Wall", "-Wextra", "-Wshadow"]
SANITIZERS = ["-fsanitize=address,bounds", "-fno-sanitize-recover=all"]
# The mock leaves functions by longjmp, which frees nothing.
ASAN_OPTIONS = "detect_leaks=0:detect_stack_use_after_return=1"


def run(command, folder, **options):
    return subprocess.run(
        command,
        cwd=folder,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
        **options,
    )


def build_mock(scratch):
    """Returns the flags that link it, with the sanitizers if they work here."""
    (scratch / "empty.c").write_text("int main(void) { return 0; }\n")
    works = run(["gcc", *SANITIZERS, "empty.c"], scratch).returncode == 0
    works = works and run(["./a.out"], scratch, env={"ASAN_OPTIONS": ASAN_OPTIONS}).returncode == 0
    flags = SANITIZERS * works
    subprocess.run(["gcc", "-c", CUDA, *flags, INPUTS / "mock.c"], cwd=scratch, check=True)
    return [*flags, scratch / "mock.o"]


def observe(source, build, mock, functions):
    """Returns the warnings by kind, the trace, and what went to stderr."""
    compiler = ["gcc"] if source.suffix == ".c" else ["g++", "-std=c++17", "-xc++"]
    device = ["-include", "device-on-host.h"] * (source.suffix == ".cu")
    command = [*compiler, source.name, "-xnone", *WARNINGS, CUDA]
    built = run([*command, *device, *build, *mock], source.parent)
    assert built.returncode == 0, f"{source} does not build with {build}:\n{built.stderr}"
    ran = run(["./a.out", str(functions)], source.parent, env={"ASAN_OPTIONS": ASAN_OPTIONS})
    assert ran.returncode == 0, f"{source} fails with {build}:\n{ran.stderr[-3000:]}"
    return Counter(re.findall(r"\[(-W.*)\]$", built.stderr, re.M)), ran.stdout, ran.stderr


def compare(old, new, build, mock, functions):
    warned, trace, _ = observe(old, build, mock, functions)
    warns, new_trace, errors = observe(new, build, mock, functions)
    assert warns <= warned, f"{new} has new warnings with {build}: {warns - warned}"
    difference = difflib.unified_diff(trace.split("\n"), new_trace.split("\n"), n=6, lineterm="")
    assert trace == new_trace, f"{new} differs with {build}:\n" + "\n".join(difference)[:2000]
    for number, said in re.findall(r"^case (\d+)\n((?:(?!case ).*\n)*)", errors, re.M):
        assert set(said.split("\n")) <= {f"log {number}", ""}, f"{new}: case {number} prints {said}"
    assert new.suffix == ".cu" or "log " in errors, f"{new} prints no log with {build}"


def lint(source, flags, *options):
    return run(["cudalint", "--arch=75", source.name, *options, "--", *flags], source.parent)


def faulty_functions(source, report):
    """Returns the numbers of the functions that have a finding which can have a fix."""
    lines = source.read_text().split("\n")
    return {
        int(re.findall(r"// case (\d+)", "\n".join(lines[: finding["line"]]))[-1])
        for finding in json.loads(report.stdout)["findings"]
        if re.search(r"error-log|option-value|host-only", finding["check"])
    }


def check(seed, functions, mock, scratch):
    program = generate(seed, functions)
    old, new = (scratch / str(seed) / age / program.name for age in ("old", "new"))
    for source in (old, new):
        shutil.copytree(INPUTS, source.parent)
        (source.parent / ".git").mkdir()
        (source.parent / ".clang-format").write_text("DisableFormat: true\n")
        source.write_bytes(program.text.encode())
    # Only a trap, which the mock turns into an exception again, needs --unsafe-fixes.
    fix = ["--fix", *["--unsafe-fixes"] * (old.suffix == ".cu")]
    flags = ["-DDEBUG"] * (seed % 2)
    before = faulty_functions(old, lint(old, flags, "--format=json"))
    fixing = lint(new, flags, "--format=json", *fix)
    after = faulty_functions(new, fixing)

    for build in BUILDS:
        compare(old, new, build, mock, functions)
    fixed = new.read_bytes()
    assert fixed.count(b"\r\n") in (0, fixed.count(b"\n")), f"{new} has mixed line endings"
    # The plugin applies fixes without a trial.
    assert "dropped" not in fixing.stderr, f"{new}: {fixing.stderr}"
    unfixed = sorted(number for number in after if program.is_plain[number])
    assert not unfixed, f"{new}: the plain cases {unfixed} have no fix"
    assert len(before - after) >= functions / 3, f"{new}: too few fixes"
    lint(new, flags, *fix)
    assert new.read_bytes() == fixed, f"{new} changed on the second run"
    print(f"seed {seed}: fixed {len(before - after)} of {len(before)} faulty functions")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--functions", type=int, default=100)
    parser.add_argument("scratch", type=lambda path: Path(path).resolve())
    given = parser.parse_args()
    shutil.rmtree(given.scratch, ignore_errors=True)
    given.scratch.mkdir(parents=True)
    mock = build_mock(given.scratch)
    for seed in range(given.first, given.first + given.seeds):
        check(seed, given.functions, mock, given.scratch)


if __name__ == "__main__":
    main()
