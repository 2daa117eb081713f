"""Rewrites the CHECK-MESSAGES and CHECK-FIXES lines of cases to what the cudalint on PATH says.
It leaves the `// expect:` marks alone. Read the diff: it states what is, not what is right.

update_case.py CASE...
"""

import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from cases import Case


def escape(special, text):
    """Returns the text with each match of `special` as a regular expression of FileCheck's."""
    return re.sub(special, lambda found: "{{" + re.escape(found[0]) + "}}", text)


def with_directives(case, statements):
    """Returns the case's lines, with a directive for each statement under its anchor."""
    under = defaultdict(list)
    for prefix, statement in statements:
        anchor = statement.anchor
        while anchor and case.code[anchor - 1].endswith("\\"):
            anchor += 1
        under[anchor].append((prefix, statement))

    new_line = [0]
    for number in range(len(case.code)):
        new_line.append(new_line[-1] + len(under[number]) + 1)

    lines = []
    for number, code in enumerate(["", *case.marked_code]):
        if number:
            lines.append(code)
        indent = re.match(r"\s*", code)[0]
        for prefix, statement in under[number]:
            here = len(lines) + 1
            pattern = "".join(
                f"[[@LINE{new_line[part] - here:+}]]"
                if isinstance(part, int)
                else escape(r"\{\{+|\[\[+", part)
                for part in statement.parts
            )
            # A last backslash would continue the comment, and editors drop a last space.
            lines.append(f"{indent}// {prefix}: " + escape(r"[\\ ]$", pattern))
    return lines


def update(case, scratch):
    copy = case.copy_to(scratch)
    findings = case.lint(copy)["findings"]
    if any(finding["fixes"] for finding in findings):
        case.fix(copy)
    statements = [("CHECK-MESSAGES", each) for each in case.messages(findings)]
    statements += [("CHECK-FIXES", each) for each in case.changes(copy)]
    case.path.write_text("\n".join(with_directives(case, statements)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        for path in sys.argv[1:]:
            update(Case(path), Path(scratch, "case"))
