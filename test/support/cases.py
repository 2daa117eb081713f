"""Reads a case, lints it, and words the outcome as its FileCheck directives state it.

docs/testing.md describes a case's form.
"""

import difflib
import json
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

DIRECTIVE = re.compile(r"\s*// CHECK-(MESSAGES|FIXES)\b")
MARK = re.compile(r" *// expect: (\S+) (\S+)")


@dataclass
class Statement:
    """One line for FileCheck. Its integers are lines of the case's code."""

    # The line of code that its directive belongs under.
    anchor: int
    parts: list[str | int]


def differences(old, new):
    """Yields the first and last line of each stretch of `old` that changed, and its new lines."""
    matcher = difflib.SequenceMatcher(None, old, new, autojunk=False)
    for kind, before, last, begin, end in matcher.get_opcodes():
        if kind == "replace" and last - before == end - begin:
            for number, line in enumerate(new[begin:end], before + 1):
                yield number, number, [line]
        elif kind != "equal":
            yield before + 1, last, new[begin:end]


class Case:
    """Its code is linted without the marks and directives, so that they cannot change a finding
    or a fix. Lines are those of that code, and `line_in_file` gives their place in the case."""

    def __init__(self, path):
        self.path = Path(path)
        self.text = self.path.read_text(encoding="utf-8")
        numbered = enumerate(self.text.removesuffix("\n").split("\n"), 1)
        kept = {number: line for number, line in numbered if not DIRECTIVE.match(line)}
        self.line_in_file = [0, *kept]
        self.marked_code = list(kept.values())
        self.code = [MARK.sub("", line) for line in self.marked_code]
        self.archs = self._setting("archs")
        self.options = self._setting("options")
        self.flags = ["-std=c++17"] * (self.path.suffix != ".c") + self._setting("flags")

    def _setting(self, name):
        found = re.search(rf"^// {name}: (.*)$", self.text, re.M)
        return shlex.split(found[1]) if found else []

    def marks(self):
        """Returns the line, check and architectures of each mark."""
        return [
            (number, check, [] if archs == "-" else [f"sm_{arch}" for arch in archs.split(",")])
            for number, line in enumerate(self.marked_code, 1)
            for check, archs in MARK.findall(line)
        ]

    def copy_to(self, folder):
        """Returns the path of the code, alone in a new project."""
        shutil.rmtree(folder, ignore_errors=True)
        (folder / ".git").mkdir(parents=True)
        (folder / ".clang-format").write_text("DisableFormat: true\n")
        copy = folder / self.path.name
        copy.write_text("\n".join(self.code) + "\n", encoding="utf-8")
        return copy

    def lint(self, copy, *options):
        """Returns the JSON report."""
        command = ["cudalint", "--format=json", copy.name, *self.options, *options]
        command += [f"--arch={arch}" for arch in self.archs]
        command += ["--", *self.flags]
        run = subprocess.run(command, cwd=copy.parent, capture_output=True, text=True, check=False)
        assert run.stdout, run.stderr
        report = json.loads(run.stdout)
        assert [file["status"] for file in report["files"]] == ["checked"], report["files"]
        assert run.returncode == bool(report["findings"]), run.stderr
        return report

    def fix(self, copy):
        """Applies every fix to the copy, and returns the findings that are left."""
        return self.lint(copy, "--fix", "--unsafe-fixes")["findings"]

    def messages(self, findings):
        """Returns the statements for CHECK-MESSAGES: each finding, its notes and its fixes."""

        def place(where):
            if where["path"] == self.path.name:
                return [where["line"], f":{where['column']}: "]
            # A library's folders and lines differ between machines.
            return [f"{Path(where['path']).name}: "] if where["path"] else []

        statements = []
        for finding in findings:
            said = "{severity}: {message} [{check}]".format_map(finding)
            lines = [[*place(finding), said]]
            lines += [[*place(note), f"note: {note['message']}"] for note in finding["notes"]]
            lines += [
                [f"{'safe' if fix['safe'] else 'unsafe'} fix: {fix['message']}"]
                for fix in finding["fixes"]
            ]
            statements += [Statement(finding["line"], parts) for parts in lines]
        return statements

    def changes(self, copy):
        """Returns the statements for CHECK-FIXES: each place where the copy differs from the
        code, and its new lines."""
        fixed = copy.read_text(encoding="utf-8").removesuffix("\n").split("\n")
        statements = []
        for first, last, new_lines in differences(self.code, fixed):
            if first > last:
                head = ["insert after ", last] if last else ["insert at the top"]
            else:
                head = ["replace ", first] + [" to ", last] * (last > first)
            lines = [head, *([f"|{line}"] for line in new_lines)]
            statements += [Statement(last, parts) for parts in lines]
        return statements
