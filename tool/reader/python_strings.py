"""Python's operations on strings, such that each character keeps its place."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable
from typing import Any

from python_values import ABSENT, Table, Unknown, Value, is_known, to_text
from text import HOLE, Mark, Text, as_text, join

MAX_TEXT = 16 << 20


def formatted(value: Value, apply: Callable[[Any], str]) -> Text:
    is_plain = isinstance(value, (str, int, float)) and is_known(value)
    text = apply(value) if is_plain else None
    return to_text(value) if text is None or text == value else Text(text)


def with_doubled(text: Text, chars: str) -> Text:
    """Notes that a fix in this template must write these characters twice."""

    def escapes(mark: Mark) -> Mark:
        known = dict(mark.escapes)
        doubled = {char: known.get(char, char) * 2 for char in chars}
        return mark._replace(escapes=tuple({**known, **doubled}.items()))

    return Text(text, list(map(escapes, text.marks)))


def undoubled(template: Text, found: re.Match[str]) -> Text:
    first, last = template.marks[found.start()], template.marks[found.end() - 1]
    return Text(found[0][0], first._replace(length=first.length + last.length))


def field(values: Value, key: str | int) -> Value:
    try:
        return values[key]
    except (LookupError, TypeError):
        return Unknown()


Fields = list[Value]
# The values that a template needs, and what fills it once each of them is one option.
Filling = tuple[Fields, Callable[..., Text]]


def fill(
    template: Text,
    pattern: str,
    pick: Callable[[re.Match[str]], Value],
    show: Callable[[re.Match[str], Value], Text],
) -> Filling:
    """The pattern's group "twice" is a character that is doubled to stand for itself."""
    fields = [pick(found) for found in re.finditer(pattern, template) if not found["twice"]]

    def apply(*chosen: Value) -> Text:
        values = iter(chosen)
        return template.substitute(
            pattern, lambda f: undoubled(template, f) if f["twice"] else show(f, next(values))
        )

    return fields, apply


def percent(template: Text, values: Value) -> Filling:
    rest = iter(values if isinstance(values, tuple) else [values])
    return fill(
        with_doubled(template, "%"),
        r"(?P<twice>%%)|%(?:\((?P<key>\w+)\))?(?P<form>[-+ #0]*\d{0,3}(?:\.\d{1,3})?[a-zA-Z])",
        lambda found: field(values, found["key"]) if found["key"] else next(rest, Unknown()),
        lambda found, value: formatted(value, ("%" + found["form"]).__mod__),
    )


def braces(template: Text, positional: Fields, named: Value) -> Filling:
    rest = iter(positional)

    def pick(found: re.Match[str]) -> Value:
        key = found["key"]
        if not key:
            return next(rest, Unknown())
        return field(positional, int(key)) if key.isdigit() else field(named, key)

    return fill(
        with_doubled(template, "{}"),
        r"(?P<twice>\{\{|\}\})|\{(?P<key>[^{}:!]*)(?:!.)?(?::(?P<form>[^{}]{0,9}))?\}",
        pick,
        lambda found, value: formatted(value, lambda known: format(known, found["form"] or "")),
    )


def dollars(template: Text, named: Value) -> Filling:
    """As string.Template."""
    return fill(
        with_doubled(template, "$"),
        r"(?P<twice>\$\$)|\$(?:(?P<bare>\w+)|\{(?P<key>[^}]*)\})",
        lambda found: field(named, found["bare"] or found["key"]),
        lambda _, value: to_text(value),
    )


def jinja(template: Text, named: Value) -> Filling:
    """Only plain variables are filled in. Statements are holes, and all their branches stay."""
    return fill(
        template,
        r"(?P<twice>(?!))|\{\{-?\s*(?P<key>.*?)\s*-?\}\}|\{%[\s\S]*?%\}|\{#[\s\S]*?#\}",
        lambda found: field(named, found["key"]),
        lambda _, value: to_text(value),
    )


def dedent(text: Text) -> Text:
    pairs = zip(text.split("\n"), textwrap.dedent(text).split("\n"))
    margin = next((len(old) - len(new) for old, new in pairs if new), 0)
    return text.substitute(rf"(?m)^[ \t]{{1,{margin}}}", lambda _: "") if margin else text


def call_method(text: Text, name: str, *given: Value, **named: Value) -> Value:
    if name in ("encode", "decode", "expandtabs"):
        return text
    if name == "replace":
        return (
            text.replaced(given[0], to_text(given[1]), *given[2:]) if is_known(given[0]) else text
        )
    if name == "join":
        return join((to_text(item) for item in given if item is not ABSENT), text)
    is_trim = name.endswith("strip") or name.startswith("remove")
    if not is_known(given) or (HOLE in text and not is_trim) or name.startswith("_"):
        return Unknown()
    if name in ("center", "ljust", "rjust", "zfill") and given[0] > MAX_TEXT:
        return Unknown()
    result = getattr(str, name)(text, *given, **named)
    end = 0

    def located(part: str) -> Text:
        nonlocal end
        start = text.find(part, end)
        end = max(start, 0) + len(part)
        return text.derive(part) if start < 0 else text.cut(start, end)

    if isinstance(result, (list, tuple)):
        return type(result)(map(located, result))
    return located(result) if isinstance(result, str) else result


def substitute(pattern: str, new: Value, text: Value, count: int = 0, flags: int = 0) -> Value:
    """As re.sub."""
    letters = "".join(f for f in "ims" if flags & getattr(re, f.upper()))
    replacement = to_text(new)
    return to_text(text).substitute(
        f"(?{letters}){pattern}" if letters else pattern,
        lambda found: as_text(found.expand(replacement)) if "\\" in replacement else replacement,
        count or -1,
    )


def named_values(given: Fields, named: dict[str, Value]) -> Table:
    return Table({**(given[0] if given and isinstance(given[0], dict) else {}), **named})
