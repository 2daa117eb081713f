"""Requires that enough of the cases' findings of each kind have a fix.

fix_rates.py CASES
"""

import sys
from pathlib import Path

from check_case import lint, marks_of

KINDS = [
    ("cuda-device-host-only", " throws", 0.8),
    ("cuda-jit-option-value", "but is given a pointer", 0.8),
    ("cuda-jit-error-log", "", 0.6),
]

cases = [
    case
    for folder in ("device", "jit")
    for case in sorted(Path(sys.argv[1], folder).glob("*.c*"))
    if any(check == kind[0] for _, check in marks_of(case) for kind in KINDS)
]
findings = [finding for case in cases for finding in lint(case)["findings"]]
for check, words, share in KINDS:
    fixed = [bool(f["fixes"]) for f in findings if f["check"] == check and words in f["message"]]
    print(f"{check}: {sum(fixed)} of {len(fixed)} have a fix")
    assert fixed and sum(fixed) >= share * len(fixed)
