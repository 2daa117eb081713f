"""The output of the shell commands by which builds ask for the toolkit's version.

Nothing is run: nvcc's answer is known, and the common filters are modelled.
"""

from __future__ import annotations

import operator
import os
import re
import shlex

from text import HOLE
from world import World

COMPARISONS = {
    **{f"-{name}": getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")},
    **{"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
}


def output_of(command: str, world: World) -> str | None:
    """None if it cannot be told."""
    try:
        lexer = shlex.shlex(re.sub(r"2>\s*\S+", "", command), posix=True, punctuation_chars="|&;")
        lexer.whitespace_split = True
        return run(list(lexer), world)
    except (ValueError, LookupError, re.error):
        return None


def run(words: list[str], world: World) -> str:
    if words[0] in ("[", "test"):
        rest = words[words.index("&&") + 1 :]
        split = rest.index("||") if "||" in rest else len(rest)
        chosen = rest[:split] if holds(*words[1:4]) else rest[split + 1 :]
        return run(chosen, world) if chosen else ""
    text = ""
    while words:
        end = words.index("|") if "|" in words else len(words)
        text = stage(os.path.basename(words[0]), words[1:end], text, world)
        words = words[end + 1 :]
    return text


def holds(*test: str) -> bool:
    left, sign, right = test
    return bool(COMPARISONS[sign](float(left), float(right)))


def stage(program: str, words: list[str], given: str, world: World) -> str:
    if any(HOLE in word or "`" in word or word in ("&&", "||", ";") for word in words):
        raise ValueError
    if program == "nvcc" and words in (["--version"], ["-V"]):
        return (
            "nvcc: NVIDIA (R) Cuda compiler driver\nCopyright (c) NVIDIA Corporation\nBuilt on\n"
            f"Cuda compilation tools, release {world.cuda_release}, V{world.cuda_version}\n"
            f"Build cuda_{world.cuda_release}.r{world.cuda_release}/compiler\n"
        )
    if program in ("which", "command") and words[-1] == "nvcc":
        return world.nvcc
    if program == "uname":
        return {"": "Linux", "-s": "Linux", "-m": os.uname().machine}["".join(words)]
    if program == "echo":
        return " ".join(words)
    if program == "dirname":
        return os.path.dirname(words[0])
    if program == "expr":
        return str(int(holds(*words)))
    return "\n".join(filtered(program, words, given.splitlines()))


def filtered(program: str, words: list[str], lines: list[str]) -> list[str]:
    if not lines:
        raise ValueError
    options = "".join(words[:-1])
    if program == "grep" and not set(options) - set("-oEPi"):
        before, _, pattern = regex(words[-1], options).rpartition(r"\K")
        search = re.compile(f"{before}({pattern})", re.IGNORECASE if "i" in options else 0)
        if "o" in options:
            return [found[1] for line in lines for found in search.finditer(line)]
        return list(filter(search.search, lines))
    if program == "sed" and words[-1].startswith("s"):
        _, old, new, flags = words[-1].split(words[-1][1])
        done = [re.subn(regex(old, options), new, line, count="g" not in flags) for line in lines]
        return [line for line, count in done if count or "n" not in options]
    if program in ("head", "tail"):
        count = int(words[-1].lstrip("-n"))
        return lines[:count] if program == "head" else lines[-count:]
    if program == "tr" and options == "-d":
        return [line.translate(dict.fromkeys(map(ord, words[-1]))) for line in lines]
    cut = re.fullmatch(r"-d(?P<by>.)-f(?P<field>\d+)", "".join(sorted_options(words)))
    awk = re.fullmatch(r"(?:-F(?P<by>.))?\{ *print \$(?P<field>\d+) *\}", "".join(words))
    if chosen := {"cut": cut, "awk": awk}.get(program):
        return [line.split(chosen["by"])[int(chosen["field"]) - 1] for line in lines]
    raise ValueError


def sorted_options(words: list[str]) -> list[str]:
    return sorted(re.findall(r"-d.|-[^d][^-]*", "".join(words)))


def regex(pattern: str, options: str) -> str:
    if set(options) & set("EPr"):
        return pattern
    # In the basic syntax, these are special with a backslash, and plain without.
    return re.sub(
        r"\\?[(){}+?|]", lambda sign: sign[0][1:] if sign[0][1:] else "\\" + sign[0], pattern
    )
