"""Lints one case, and holds the findings, the fixes and the plugin to what it expects.

check_case.py [--thorough] CASE SCRATCH
"""

import argparse
import json
import os
import re
import shlex
import subprocess
from collections import Counter
from pathlib import Path

from cases import Case


def file_check(case, prefix, statements, scratch):
    """Every statement must match a directive in full, and every directive a statement."""
    if not statements and prefix not in case.text:
        return

    def spell(part):
        return str(case.line_in_file[part]) if isinstance(part, int) else part

    # With both options below, the space after a directive's colon is part of its pattern.
    actual = "".join(f" {''.join(map(spell, each.parts))}\n" for each in statements)
    saved = scratch / f"{prefix}.txt"
    saved.write_text(actual, encoding="utf-8")
    command = ["FileCheck", case.path, f"--check-prefix={prefix}", f"--input-file={saved}"]
    command += ["--match-full-lines", "--strict-whitespace", "--implicit-check-not={{.}}"]
    passed = subprocess.run(command, check=False).returncode == 0
    assert passed, f"the {prefix} lines do not state this:\n{actual}"


def check_repeats(findings):
    said = Counter((f["path"], f["line"], f["column"], f["check"], f["message"]) for f in findings)
    repeated = [finding for finding, count in said.items() if count > 1]
    assert not repeated, f"reported more than once: {repeated}"


def check_marks(case, findings):
    def tally(entries):
        return Counter(
            f"{case.line_in_file[line]}: {check} {','.join(sorted(archs)) or '-'}"
            for line, check, archs in entries
        )

    elsewhere = [finding for finding in findings if finding["path"] != case.path.name]
    assert not elsewhere, f"found in another file: {elsewhere}"
    found = tally((f["line"], f["check"], f["archs"]) for f in findings)
    marked = tally(case.marks())
    assert found == marked, f"no mark for {list(found - marked)}; missed {list(marked - found)}"


def check_exhaustive(case, copy, report):
    """No shortcut may change the report."""
    in_full = case.lint(copy, "--exhaustive")
    assert in_full == report, f"with --exhaustive: {json.dumps(in_full, indent=1)}"


def check_plugin(case, findings, scratch, thorough):
    """clang-tidy must say what the command says."""
    copy = case.copy_to(scratch)
    settings = dict(option.removeprefix("--").split("=", 1) for option in case.options)
    if case.archs:
        settings["architectures"] = case.archs
    (scratch / ".cudalint.yaml").write_text(json.dumps({"version": 1, **settings}))
    command = ["nvcc", *case.flags, copy.name]
    database = [{"directory": str(scratch), "file": copy.name, "arguments": command}]
    (scratch / "compile_commands.json").write_text(json.dumps(database))
    export = ["cudalint", "--export-compile-commands", "-o", "compile_commands.json"]
    subprocess.run(export, cwd=scratch, check=True)

    tidy = [*shlex.split(os.environ["TIDY"]), copy.name]
    if "checks" in settings:
        tidy.append(f"--checks={settings['checks']}")
    if not thorough:
        # The plugin parses the file itself, so clang-tidy's own parse can do without libraries.
        tidy += ["--extra-arg=-nocudainc", "--extra-arg=-nostdinc++"]
    run = subprocess.run(tidy, cwd=scratch, capture_output=True, text=True, check=False)
    output = run.stdout + run.stderr
    # It exits with 1 on Clang's own errors. Silence must not come from a crash or a lost plugin.
    assert run.returncode in (0, 1), output
    assert not re.search(r"cudalint: |no checks enabled|Error opening", output), output
    said = re.findall(r"^.*?:(\d+):(\d+): warning: (.*) \[(cuda-.*)\]$", run.stdout, re.M)
    fields = ("line", "column", "message", "check")
    expected = [tuple(str(finding[field]) for field in fields) for finding in findings]
    assert sorted(said) == sorted(expected), f"the plugin differs from the command:\n{output}"


def check_builds(case, copy):
    mode = ["-fatbin"] if copy.suffix == ".cu" else ["-c", "-Xcompiler=-fsyntax-only"]
    # One at a time: nvcc refuses sm_100 beside sm_100f, and one call for all is hardly faster.
    for arch in case.archs or ["75"]:
        target = f"-gencode=arch=compute_{arch},code=sm_{arch}"
        command = ["nvcc", target, *mode, *case.flags, "-o", "out", copy.name]
        subprocess.run(command, cwd=copy.parent, check=True)


def check_fixes(case, copy, findings):
    """Every fix must write the expected text, take its finding away, and leave a file that nvcc
    builds."""
    fixable = any(finding["fixes"] for finding in findings)
    left = case.fix(copy) if fixable else findings
    file_check(case, "CHECK-FIXES", case.changes(copy), copy.parent)
    unfixable = Counter(finding["check"] for finding in findings if not finding["fixes"])
    assert Counter(finding["check"] for finding in left) <= unfixable, f"left after --fix: {left}"
    if fixable and not any("breaks the build" in finding["message"] for finding in left):
        check_builds(case, copy)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--thorough", action="store_true")
    parser.add_argument("case", type=Case)
    parser.add_argument("scratch", type=lambda path: Path(path).resolve())
    given = parser.parse_args()
    case = given.case

    copy = case.copy_to(given.scratch / "command")
    report = case.lint(copy)
    findings = report["findings"]
    check_repeats(findings)
    check_marks(case, findings)
    file_check(case, "CHECK-MESSAGES", case.messages(findings), copy.parent)
    if given.thorough:
        check_exhaustive(case, copy, report)
    check_fixes(case, copy, findings)
    check_plugin(case, findings, given.scratch / "plugin", given.thorough)


if __name__ == "__main__":
    main()
