"""Holds one column of the table of releases to a toolkit's headers.

check_api_table.py RELEASE TOOLKIT
"""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "scripts"))
from update_api_table import TABLE, scan

facts = scan(Path("cudalint-scan-api"), Path(sys.argv[2]))
rows = [line.split() for line in TABLE.read_text().splitlines() if not line.startswith("#")]
column = rows[0].index(sys.argv[1]) - 1
wrong = []
for kind, first, *rest in rows[1:]:
    if kind == "value":
        holds = rest[column] == "-" or f"value {first} {rest[column]}" in facts
    elif " ".join([kind, *rest]) in facts:
        holds = first[column] == "x"
    else:
        # A member of a class that is absent, or unknown, does not count as absent.
        owner = rest[0].rpartition("::")[0]
        is_open = kind == "name" and owner and f"class {owner}" not in facts
        holds = first[column] == "." or is_open
    if not holds:
        wrong.append(" ".join([kind, first, *rest]))
print(*wrong[:20], f"{len(wrong)} of {len(rows)} rows differ", sep="\n")
sys.exit(bool(wrong))
