"""Make's variables and functions."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Callable

import shell
from text import HOLE, MAYBE, Text, join
from world import MAX_CALL_DEPTH, World


def words_of(text: Text) -> list[Text]:
    return text.matches(r"\S+")


def top_level(text: Text, separator: str) -> list[Text]:
    """Splits outside brackets."""
    parts, depth, start = [], 0, 0
    for found in re.finditer(f"[(){{}}{separator}]", text) if separator in text else ():
        index, char = found.start(), found[0]
        depth += (char in "({") - (char in ")}")
        if char == separator and depth == 0:
            parts.append(text.cut(start, index))
            start = index + 1
    return [*parts, text.cut(start)] if parts else [text]


def stem_of(pattern: str, name: str) -> str | None:
    found = re.fullmatch(re.escape(pattern).replace("%", "(.*)", 1) + "()", name)
    return found[1] if found else None


def matching(patterns: list[Text], names: list[Text]) -> list[Text]:
    return [name for name in names if any(stem_of(p, name) is not None for p in patterns)]


def substitute(pattern: Text, replacement: Text, names: Text) -> list[Text]:
    def changed(name: Text) -> Text:
        stem = stem_of(pattern.strip(), name)
        return name if stem is None else replacement.replaced("%", name.derive(stem), 1)

    return list(map(changed, words_of(names)))


def each(change: Callable[[str], str]) -> Callable[[Text], list[Text]]:
    return lambda names: [name.derive(change(name)) for name in words_of(names)]


FUNCTIONS: dict[str, Callable[..., list[Text]]] = {
    "subst": lambda old, new, text: [text.replaced(old, new)],
    "patsubst": substitute,
    "strip": words_of,
    "sort": lambda text: sorted(set(words_of(text))),
    "findstring": lambda part, text: [part] if part in text else [Text(HOLE)] * (HOLE in text),
    "filter": lambda patterns, text: matching([*words_of(patterns), Text(HOLE)], words_of(text)),
    "filter-out": lambda patterns, text: [
        word for word in words_of(text) if not matching(words_of(patterns), [word])
    ],
    "word": lambda index, text: words_of(text)[int(index) - 1 :][:1],
    "words": lambda text: [text.derive(str(len(text.split())))],
    "firstword": lambda text: words_of(text)[:1],
    "lastword": lambda text: words_of(text)[-1:],
    "addprefix": lambda prefix, text: [join([prefix, word]) for word in words_of(text)],
    "addsuffix": lambda suffix, text: [join([word, suffix]) for word in words_of(text)],
    "dir": each(lambda name: (os.path.dirname(name) or ".") + "/"),
    "notdir": each(os.path.basename),
    "basename": each(lambda name: os.path.splitext(name)[0]),
    "suffix": each(lambda name: os.path.splitext(name)[1]),
    **dict.fromkeys(("info", "warning", "error"), lambda *_: []),
}


class Expander:
    def __init__(self, folder: str, world: World) -> None:
        self.folder, self.world = folder, world
        known = {"CXX": "g++", "CC": "cc", "CURDIR": folder, "PWD": folder}
        self.variables = {name: Text(value) for name, value in known.items()}
        # Those that are expanded as they are set.
        self.simple: set[str] = set()
        self.depth = 0

    def expand(self, text: Text) -> Text:
        if "$" not in text:
            return text
        self.world.step()
        if self.depth == MAX_CALL_DEPTH:
            return text.derive(HOLE)
        self.depth += 1
        parts: list[str] = []
        while 0 <= (start := text.find("$")) < len(text) - 1:
            parts.append(text.cut(0, start))
            if closer := {"(": ")", "{": "}"}.get(text[start + 1]):
                end = start + 1
                while (end := text.find(closer, end) + 1 or len(text)) < len(text):
                    if text.count(text[start + 1], start, end) == text.count(closer, start, end):
                        break
                inner = text.cut(start + 2, end - 1)
            else:
                inner, end = text.cut(start + 1, start + 2), start + 2
            value = inner if inner == "$" else self.reference(inner).doubted(inner.doubt)
            parts.append(value if value.origin.path else Text(value, inner.origin))
            text = text.cut(end)
        self.depth -= 1
        return join([*parts, text])

    def reference(self, inner: Text) -> Text:
        if call := re.match(r"([a-z-]+)\s+", inner):
            try:
                return join(self.call(call[1], inner.cut(call.end())), " ")
            except (LookupError, TypeError, ValueError):
                return inner.derive(HOLE)
        name, *change = top_level(inner, ":")
        name = self.expand(name)
        value = self.expand(self.variables.get(name, Text(HOLE * (HOLE in name))))
        if not change or len(sides := top_level(self.expand(join(change)), "=")) != 2:
            return value
        old, new = (side if "%" in sides[0] else join(["%", side]) for side in sides)
        return join(substitute(old, new, value), " ")

    def with_variables(self, bound: dict[str, Text], text: Text) -> Text:
        outer, self.variables = self.variables, {**self.variables, **bound}
        result, self.variables = self.expand(text), outer
        return result

    def call(self, function: str, written: Text) -> list[Text]:
        arguments = top_level(written, ",")
        if function == "shell":
            return self.shell(self.expand(written))
        first = self.expand(arguments[0])
        if function == "foreach":
            values = words_of(self.expand(arguments[1]))
            body = join(arguments[2:], ",")
            return [self.with_variables({first.strip(): v}, body).doubted(v.doubt) for v in values]
        if function == "if":
            ways = [*arguments[1:3], Text()][:2]
            if HOLE in first or first.doubt:
                return [self.expand(way).doubted(MAYBE) for way in ways]
            return [self.expand(ways[not first.strip()])]
        values = [first, *map(self.expand, arguments[1:])]
        if function == "call":
            bound = {str(index): value for index, value in enumerate(values)}
            return [self.with_variables(bound, self.variables[first.strip()])]
        if function == "or":
            return [value for value in values if value.strip()][:1]
        if function in ("wildcard", "abspath", "realpath"):
            return [path for name in words_of(first) for path in self.paths(function, name)]
        return FUNCTIONS[function](*values)

    def paths(self, function: str, name: Text) -> list[Text]:
        if HOLE in name:
            return [name]
        if function != "wildcard":
            return [name.derive(os.path.normpath(os.path.join(self.folder, name)))]
        found = sorted(glob.glob(os.path.join(glob.escape(self.folder), name)))
        return [name.derive(path.removeprefix(self.folder + "/")) for path in found]

    def shell(self, command: Text) -> list[Text]:
        if search := re.fullmatch(
            r"find (.+?) (?:-type f )?-name ['\"]?([^\s'\"]+)['\"]?", command
        ):
            patterns = [f"{folder}/**/{search[2]}" for folder in search[1].split()]
            start = glob.escape(self.folder) + "/"
            found = [p for pattern in patterns for p in self.world.glob(start + pattern)]
            return [command.derive(path.removeprefix(self.folder + "/")) for path in sorted(found)]
        output = self.folder if command == "pwd" else shell.output_of(command, self.world)
        return words_of(command.derive(HOLE if output is None else output))
