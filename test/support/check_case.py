"""Lints one case, and compares the findings with its marks. Then it requires the same of the
plugin, and that the fixes work.

    check_case.py CASE SCRATCH

A case may begin with `// archs: 75 90a` and `// flags: NVCC-FLAGS`. A line with a fault ends
in `// expect: CHECK 75,80`, with `-` for the architectures where none applies.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path


def setting(case, name):
    found = re.search(rf"^// {name}: (.*)$", case.read_text(), re.M)
    return shlex.split(found[1]) if found else []


def flags_of(case):
    return ["-std=c++17"] * (case.suffix != ".c") + setting(case, "flags")


def marks_of(case):
    return {
        (number, check): set() if archs == "-" else {f"sm_{arch}" for arch in archs.split(",")}
        for number, line in enumerate(case.read_text().splitlines(), 1)
        for check, archs in re.findall(r"// expect: (\S+) (\S+)", line)
    }


def lint(case, *options):
    command = ["cudalint", "--format=json", str(case), *options]
    command += [f"--arch={arch}" for arch in setting(case, "archs")]
    command += ["--", *flags_of(case)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.stdout, run.stderr
    report = json.loads(run.stdout)
    assert run.returncode == bool(report["findings"]), run.stderr
    return report


def fresh_copy(case, scratch):
    shutil.rmtree(scratch, ignore_errors=True)
    (scratch / ".git").mkdir(parents=True)
    return Path(shutil.copy(case, scratch))


def check_marks(case, report):
    marks = marks_of(case)
    assert [file["status"] for file in report["files"]] == ["checked"], report["files"]
    found = {(f["line"], f["check"]): set(f["archs"]) for f in report["findings"]}
    assert len(found) == len(report["findings"]), "a fault is reported twice"
    assert found.keys() == marks.keys(), f"found {sorted(found)}, expected {sorted(marks)}"
    for key, archs in marks.items():
        assert archs == found[key], f"{key} on {found[key]}, expected {archs}"


def check_plugin(case, report, scratch):
    """clang-tidy must say what the command says."""
    copy = fresh_copy(case, scratch)
    archs = setting(case, "archs")
    (scratch / ".cudalint.yaml").write_text(f"architectures: {archs}" if archs else "")
    command = ["nvcc", *flags_of(case), copy.name]
    database = [{"directory": str(scratch), "file": copy.name, "arguments": command}]
    (scratch / "compile_commands.json").write_text(json.dumps(database))
    export = ["cudalint", "--export-compile-commands", "-o", "compile_commands.json"]
    subprocess.run(export, cwd=scratch, check=True)
    tidy = [*shlex.split(os.environ["TIDY"]), copy.name]
    output = subprocess.run(tidy, cwd=scratch, capture_output=True, text=True, check=False).stdout
    said = re.findall(r"^.*?:(\d+):(\d+): warning: (.*) \[(cuda-.*)\]$", output, re.M)
    fields = ("line", "column", "message", "check")
    expected = [tuple(str(finding[field]) for field in fields) for finding in report["findings"]]
    assert sorted(said) == sorted(expected), output


def check_fixes(case, report, scratch):
    """Every fix must take its finding away, and leave a file that nvcc builds."""
    unfixable = [finding for finding in report["findings"] if not finding["fixes"]]
    if unfixable == report["findings"]:
        return
    fixed = fresh_copy(case, scratch)
    after = lint(fixed, "--fix", "--unsafe-fixes")
    assert [file["status"] for file in after["files"]] == ["checked"], after["files"]
    left = after["findings"]
    assert not Counter(f["check"] for f in left) - Counter(f["check"] for f in unfixable), left
    if any("breaks the build" in finding["message"] for finding in left):
        return
    mode = ["-fatbin"] if case.suffix == ".cu" else ["-c", "-Xcompiler=-fsyntax-only"]
    flags = [*mode, *flags_of(case), "-o", scratch / "out"]
    # One at a time: nvcc refuses sm_100 beside sm_100f.
    for arch in setting(case, "archs") or ["75"]:
        target = f"-gencode=arch=compute_{arch},code=sm_{arch}"
        subprocess.run(["nvcc", target, *flags, fixed], check=True)


if __name__ == "__main__":
    case, scratch = map(Path, sys.argv[1:])
    report = lint(case)
    check_marks(case, report)
    check_plugin(case, report, scratch)
    check_fixes(case, report, scratch)
