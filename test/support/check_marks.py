"""Lints the working directory's project, and requires exactly the findings that its files mark.

    check_marks.py [ARGUMENT...]

`expect: CHECK at WORD` marks a finding on its line, in the column where WORD first stands. A
failed file is an error. The report's reasons go to stdout, as "PATH: STATUS: KIND: REASON".
"""

import json
import re
import subprocess
import sys
from pathlib import Path

run = subprocess.run(["cudalint", "--format=json", *sys.argv[1:]], stdout=subprocess.PIPE)
assert run.returncode in (0, 1), run.returncode
report = json.loads(run.stdout)
found = sorted((f["path"], f["line"], f["column"], f["check"]) for f in report["findings"])
marked = sorted(
    (str(path), number, line.removeprefix(b"\xef\xbb\xbf").index(word) + 1, check.decode())
    for path in Path().rglob("*")
    if path.is_file() and ".git" not in path.parts
    for number, line in enumerate(path.read_bytes().splitlines(), 1)
    for check, word in re.findall(rb"expect: (cuda-[a-z-]+) at (\w+)", line)
)
assert found == marked, f"no mark for {set(found) - set(marked)}; missed {set(marked) - set(found)}"
for file in report["files"]:
    for kind, reason in zip(file["reason_kinds"] or [""], file["reasons"] or [""], strict=True):
        print(": ".join(filter(None, [file["path"], file["status"], kind, reason])))
