"""Strings that remember where each character was written, and how sure it is."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

# Stands for text that cannot be known without running something.
HOLE = "\x01"

# A GUESS is one of several values, of which some one is needed. A MAYBE may be absent.
# A flag that has a HOLE is UNKNOWN. These are the values of StatedFlag::Doubts.
SURE, GUESS, MAYBE, UNKNOWN = range(4)

# How a place spells the characters that it cannot hold as they are. "" if it has no way.
Escapes = tuple[tuple[str, str], ...]


class Mark(NamedTuple):
    path: str = ""
    line: int = 0
    doubt: int = SURE
    # The bytes of the file that spell the character. Set for kernels only.
    offset: int = 0
    length: int = 0
    escapes: Escapes = ()


class Text(str):
    marks: list[Mark]

    def __new__(cls, chars: str = "", marks: Mark | list[Mark] | None = None) -> Text:
        made = str.__new__(cls, chars)
        made.marks = marks if isinstance(marks, list) else [marks or Mark()] * len(chars)
        return made

    @property
    def origin(self) -> Mark:
        return next((mark for mark in self.marks if mark.path), Mark())

    @property
    def doubt(self) -> int:
        return max((mark.doubt for mark in set(self.marks)), default=SURE)

    def cut(self, start: int, end: int | None = None) -> Text:
        return Text(self[start:end], self.marks[start:end])

    def trimmed(self) -> Text:
        return self.cut(len(self) - len(self.lstrip()), len(self.rstrip()))

    def matches(self, pattern: str) -> list[Text]:
        return [self.cut(*found.span()) for found in re.finditer(pattern, self)]

    def doubted(self, doubt: int) -> Text:
        if not doubt:
            return self
        changed = {mark: mark._replace(doubt=max(mark.doubt, doubt)) for mark in set(self.marks)}
        return Text(self, [changed[mark] for mark in self.marks])

    def derive(self, chars: str) -> Text:
        """Other text that is made from this."""
        return Text(chars, self.origin._replace(doubt=self.doubt))

    def substitute(self, pattern: str, new: Callable[[re.Match[str]], str], most: int = -1) -> Text:
        parts: list[str] = []
        end = 0
        for count, found in enumerate(re.finditer(pattern, self)):
            if count == most:
                break
            parts += self.cut(end, found.start()), new(found)
            end = found.end()
        return join([*parts, self.cut(end)]) if parts else self

    def replaced(self, old: str, new: str, most: int = -1) -> Text:
        return self.substitute(re.escape(old), lambda _: new, most)


def as_text(chars: str) -> Text:
    return chars if isinstance(chars, Text) else Text(chars)


def join(parts: Iterable[str], separator: str = "") -> Text:
    chars = list(parts)
    if len(chars) == 1:
        return as_text(chars[0])
    between, marks = as_text(separator).marks, []
    for part in chars:
        marks += between
        marks += as_text(part).marks
    return Text(separator.join(chars), marks[len(between) :])


def shell_words(line: Text) -> list[Text]:
    def unquote(word: Text) -> Text:
        def inside(found: re.Match[str]) -> Text:
            part = word.cut(*found.span(found.lastindex or 0))
            return part.replaced('\\"', '"') if found[1] else part

        return word.substitute(r""""((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)""", inside)

    return [unquote(word) for word in line.matches(r"""(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|\S)+""")]


def merge_texts(first: Text, second: Text, separator: str) -> Text:
    """What a variable of CMake or Make holds after one of two branches."""
    if first == second:
        return first if first.doubt >= second.doubt else second
    words = [text.matches(r"[^;\s]+") for text in (first, second)]
    if not words[0] or not words[1] or any(word in words[1] and word != HOLE for word in words[0]):
        is_list = True
    else:
        is_list = all(word.startswith("-") for word in (words[0][0], words[1][0]))
    if is_list:
        shorter, longer = sorted((first, second), key=len)
        if longer.startswith(shorter):
            return join([shorter, longer.cut(len(shorter)).doubted(MAYBE)])
        kept = [word if word in words[1] else word.doubted(MAYBE) for word in words[0]]
        added = [word.doubted(MAYBE) for word in words[1] if word not in words[0]]
        return join(kept + added, separator)
    if {first.upper(), second.upper()} <= {"ON", "OFF", "TRUE", "FALSE", "1", "0", HOLE}:
        return Text(HOLE, first.origin)
    return (second if HOLE in first else first).doubted(GUESS)


def merge_variables(
    first: dict[str, Text], second: dict[str, Text], separator: str
) -> dict[str, Text]:
    merged = {**first, **second}
    for name, value in merged.items():
        if first.get(name) is not second.get(name):
            both = first.get(name, Text()), second.get(name, Text())
            merged[name] = merge_texts(*both, separator) if any(both) else value
    return merged
