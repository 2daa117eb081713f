"""The values of a Python program that is followed and not run.

None, numbers and tuples stand for themselves, and Text for both strings and bytes.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from python_source import Chunk
from text import HOLE, MAYBE, Text, as_text

Value = Any
# Which way was taken at tests that cannot be decided.
Choices = frozenset[tuple[object, bool]]
MAX_OPTIONS = 16
# In place of an element that some ways do not add.
ABSENT = object()


@dataclass(eq=False)
class Unknown:
    # The way to it from a module that is not followed: "os.path.join".
    name: str = "?"


@dataclass(eq=False)
class Either:
    options: list[tuple[Value, Choices]]


class Items(list[Value]):
    """A list or a set."""

    # A change that is made under further choices may not take place.
    made_under: Choices = frozenset()


class Table(dict[Value, Value]):
    made_under: Choices = frozenset()


class FilePath(str):
    pass


class Release(tuple[int, ...]):
    pass


@dataclass(eq=False)
class Scope:
    parent: Scope | None = None
    names: dict[str, Value] = field(default_factory=dict)
    # The modules of `from module import *`.
    starred: list[Value] = field(default_factory=list)
    # The names after `global` and `nonlocal`.
    outer: set[str] = field(default_factory=set)


@dataclass(eq=False)
class Function:
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
    scope: Scope
    chunk: Chunk
    defaults: dict[str, Value]
    decorators: set[str]
    owner: Instance | None = None


@dataclass(eq=False)
class Instance:
    """An object, or a class, whose attributes are known."""

    attributes: Table
    bases: list[Value] = field(default_factory=list)
    is_class: bool = False


@dataclass(eq=False)
class Module:
    path: str
    scope: Scope | None = None


@dataclass(eq=False)
class Imported:
    """A module's member, which is looked up when it is first needed."""

    module: Value
    name: str


def agree(first: Choices, second: Choices) -> bool:
    return not any((test, not way) in second for test, way in first)


def same(first: Value, second: Value) -> bool:
    if isinstance(first, Text) and isinstance(second, Text):
        # Equal kernels in two places are two kernels.
        return first == second and (len(first) < 40 or first.marks == second.marks)
    is_plain = type(first) is type(second) and not isinstance(first, (Items, Table))
    return first is second or (is_plain and first == second)


def options_of(value: Value, under: Choices = frozenset()) -> list[tuple[Value, Choices]]:
    options = value.options if isinstance(value, Either) else [(value, frozenset())]
    return [(option, choices) for option, choices in options if agree(choices, under)]


def either(ways: Iterable[tuple[Value, Choices]]) -> Value:
    options: list[tuple[Value, Choices]] = []
    for value, outer in ways:
        for option, inner in options_of(value, outer):
            at = next((i for i, known in enumerate(options) if same(known[0], option)), None)
            if at is None:
                options.append((option, outer | inner))
            else:
                options[at] = options[at][0], options[at][1] & (outer | inner)
    if len(options) == 1:
        return options[0][0]
    if len(options) == 2 and all(isinstance(option, Items) for option, _ in options):
        return merge_lists(*options)
    return Either(options) if 0 < len(options) <= MAX_OPTIONS else Unknown()


def perhaps(value: Value, choices: Choices) -> Value:
    if not choices:
        return value
    absent = frozenset((test, not way) for test, way in choices if len(choices) == 1)
    return either([(value, choices), (ABSENT, absent)])


def merge_lists(first: tuple[Items, Choices], second: tuple[Items, Choices]) -> Items:
    """Flags that are added under ten tests are one list, and not a thousand."""

    def holds(items: Items, item: Value) -> bool:
        return any(same(item, other) for other in items)

    some = frozenset({(object(), True)})
    merged = Items(i if holds(second[0], i) else perhaps(i, first[1] or some) for i in first[0])
    merged += (perhaps(i, second[1] or some) for i in second[0] if not holds(first[0], i))
    return merged


def lift(apply: Callable[..., Value], values: Iterable[Value], under: Choices) -> Value:
    """Applies a function to each combination of options that can occur."""
    ways: list[tuple[list[Value], Choices]] = [([], frozenset())]
    for value in values:
        longer = [
            ([*chosen, option], choices | more)
            for chosen, choices in ways
            for option, more in options_of(value, under | choices)
        ]
        is_many = not 0 < len(longer) <= MAX_OPTIONS
        ways = [([*chosen, Unknown()], choices) for chosen, choices in ways] if is_many else longer
    if len(ways) == 1:
        return apply(*ways[0][0])
    return either((apply(*chosen), choices) for chosen, choices in ways)


def is_known(value: Value) -> bool:
    if isinstance(value, (list, tuple)):
        return all(map(is_known, value))
    if isinstance(value, str):
        return HOLE not in value
    return not isinstance(value, (Unknown, Either))


def truth(value: Value, under: Choices = frozenset()) -> bool | None:
    if isinstance(value, Either):
        truths = {truth(option) for option, _ in options_of(value, under)}
        return truths.pop() if len(truths) == 1 else None
    if isinstance(value, (list, tuple)) and value:
        return any(not isinstance(item, Either) for item in value) or None
    return None if isinstance(value, Unknown) or value == HOLE else bool(value)


def to_text(value: Value) -> Text:
    if isinstance(value, Release):
        return Text(".".join(map(str, value[:2])))
    if isinstance(value, str):
        return as_text(value)
    return Text(str(value) if value is None or isinstance(value, (int, float)) else HOLE)


def flatten(value: Value, doubt: int = 0) -> Iterator[Text]:
    """The strings in an argument that takes one or several."""
    if isinstance(value, Either):
        for option, _ in value.options:
            yield from flatten(option, MAYBE)
    elif isinstance(value, (list, tuple)):
        for item in value:
            yield from flatten(item, doubt)
    elif value is not None and value is not ABSENT:
        yield to_text(value).doubted(doubt)
