"""Requires that enough of the cases' findings of each kind have a fix. It reads their
expectations, to which the cases' own tests hold the tool.

fix_rates.py CASES
"""

import re
import sys
from pathlib import Path

KINDS = [
    ("cuda-device-host-only", " throws", 0.8),
    ("cuda-jit-option-value", "but is given a pointer", 0.8),
    ("cuda-jit-error-log", "", 0.6),
]

messages = "\n".join(
    line
    for folder in ("device", "jit")
    for case in Path(sys.argv[1], folder).glob("*.c*")
    for line in re.findall(r"// CHECK-MESSAGES: (.*)", case.read_text(encoding="utf-8"))
)
# Each is a finding's own line, and then those of its notes and fixes.
findings = [text.split("\n") for text in re.split(r"\n(?=\S+ (?:error|warning): )", messages)]
for check, words, share in KINDS:
    fixed = [
        any(re.match("(un)?safe fix: ", line) for line in rest)
        for first, *rest in findings
        if first.endswith(f"[{check}]") and words in first
    ]
    print(f"{check}: {sum(fixed)} of {len(fixed)} have a fix")
    assert fixed and sum(fixed) >= share * len(fixed)
