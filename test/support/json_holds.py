"""Requires that the JSON on stdin holds every value of EXPECTED. Its objects may have more fields,
because reports gain fields; its arrays must have the same length.

json_holds.py EXPECTED [--ignore FIELD...]
"""

import argparse
import json
import sys
from pathlib import Path


def differences(expected, actual, where, ignored):
    """Yields a line for each value of `expected` that `actual` lacks."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for field in sorted(expected.keys() - ignored):
            if field in actual:
                yield from differences(expected[field], actual[field], f"{where}.{field}", ignored)
            else:
                yield f"{where}.{field} is missing"
    elif isinstance(expected, list) and isinstance(actual, list):
        if len(expected) != len(actual):
            yield f"{where} has length {len(actual)}, expected {len(expected)}"
        for index, pair in enumerate(zip(expected, actual, strict=False)):
            yield from differences(*pair, f"{where}[{index}]", ignored)
    elif type(expected) is not type(actual) or expected != actual:
        yield f"{where} is {json.dumps(actual)}, expected {json.dumps(expected)}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("expected", type=Path)
    parser.add_argument("--ignore", nargs="+", default=[])
    given = parser.parse_args()
    expected, actual = json.loads(given.expected.read_bytes()), json.load(sys.stdin.buffer)
    sys.exit("\n".join(differences(expected, actual, "", set(given.ignore))) or 0)
