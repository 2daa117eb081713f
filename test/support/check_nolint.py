"""Compares NOLINT comments with clang-tidy's own, on random files.

check_nolint.py SEED COUNT

Each fault is a pointer as a JIT option, beside a 0 that `modernize-use-nullptr` reports.
"""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

OURS, THEIRS = "cuda-jit-option-value", "modernize-use-nullptr"
LISTS = ["", "", "(@)", "( @ )", "(x,@)", "(x, @)", "(@,x)", "(x @)", "(*)", "()", " (x)", "(x"]
LISTS += ["(*,-@)", "(-x)", "(*-*)", "(?*)", "(x NOLINT)", "S", "_x", "(x)"]
FAULT = "/* # */ void *v#[] = {&n, 0}; /* # */ cuModuleLoadDataEx(m, p, 1, keys, v#);"


def draw(chance):
    lines, lists = [], []

    def comment():
        kind = chance.choice(["", "NEXTLINE", "BEGIN", "BEGIN", "END", "END", "END"])
        listed = lists.pop() if kind == "END" and lists and chance.random() < 0.8 else None
        listed = (
            chance.choice(LISTS)
            if listed is None
            else chance.choice([listed, listed.replace(" ", "")])
        )
        if kind == "BEGIN":
            lists.append(listed)
        return f"/* NOLINT{kind}{listed} */"

    for number in range(chance.randint(1, 6)):
        fault = re.sub(r"/\* # \*/", lambda _: comment() if chance.random() < 0.4 else "", FAULT)
        lines += [comment()] * chance.randint(0, 1) + [fault.replace("#", str(number))]
    head = (
        "void f(CUmodule *m, const char *p, int n) { CUjit_option keys[] = {CU_JIT_MAX_REGISTERS};"
    )
    return "\n".join(['#include "jit.h"', head, *lines, comment(), "}\n"])


Path("jit.h").write_text("""typedef struct Module *CUmodule;
typedef enum CUjit_option_enum { CU_JIT_MAX_REGISTERS } CUjit_option;
extern "C" int cuModuleLoadDataEx(CUmodule *, const void *, unsigned, CUjit_option *, void **);
""")
chance = random.Random(int(sys.argv[1]))
texts = {f"random{number}.cpp": draw(chance) for number in range(int(sys.argv[2]))}


def run(command, check):
    for name, text in texts.items():
        Path(name).write_text(text.replace("@", check))
    return subprocess.run([*command, *texts, "--"], capture_output=True, text=True).stdout


said = run(["clang-tidy", f"--config={{Checks: '-*,{THEIRS}'}}"], THEIRS)
theirs = set(re.findall(r"(random\d+.cpp):(\d+):\d+: (?:warning|error): (unmatched .*|).*\[", said))
report = json.loads(run(["cudalint", "--format=json", f"--checks={OURS}"], OURS))
ours = {
    (f["path"], str(f["line"]), "" if f["check"] == OURS else f["message"] + " ")
    for f in report["findings"]
}
assert len({message for *_, message in theirs}) == 3, "each kind of finding is drawn"
assert ours == theirs, sorted(ours ^ theirs)
