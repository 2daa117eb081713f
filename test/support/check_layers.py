"""Requires that each source includes only its own library's headers, and those of the libraries
that its CMakeLists.txt builds on. CMake has no cycle among them, so dependencies point one way.

    check_layers.py ROOT
"""

import re
import sys
from graphlib import TopologicalSorter
from pathlib import Path

root = Path(sys.argv[1])
library_of, builds_on = {}, {}
for pattern in ("*/CMakeLists.txt", "*/*/CMakeLists.txt"):
    for lists in root.glob(pattern):
        if found := re.search(
            r"^cudalint_(?:clang_)?library\(([\w-]+)([^)]*)", lists.read_text(), re.M
        ):
            library_of[lists.parent] = found[1]
            builds_on[found[1]] = set(re.findall(r"cudalint-([\w-]+)", found[2]))
for name in TopologicalSorter(builds_on).static_order():
    builds_on[name] = builds_on[name].union(
        {name}, *(builds_on[below] for below in builds_on[name])
    )


def library(path):
    return next((library_of[folder] for folder in path.parents if folder in library_of), None)


sources = {
    path for folder in library_of for path in folder.rglob("*") if path.suffix in (".h", ".cpp")
}
strays = [
    f"{path.relative_to(root)} includes {header}"
    for path in sorted(sources)
    for header in re.findall(r'^#include "(.*)"', path.read_text(), re.M)
    if (root / header).exists() and library(root / header) not in builds_on[library(path)]
]
print(*strays, f"{len(library_of)} libraries, {len(strays)} includes point up", sep="\n")
sys.exit(bool(strays))
