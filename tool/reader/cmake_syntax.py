"""CMake's language: its commands and their nesting, arguments, conditions and expressions."""

from __future__ import annotations

import operator
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Optional

from text import HOLE, MAYBE, Mark, Text, join

TOKEN = re.compile(
    r"""(?P<blank>\s+|\#\[(?P<c>=*)\[.*?\](?P=c)\]|\#[^\n]*)
      | \[(?P<b>=*)\[\n?(?P<bracket>.*?)\](?P=b)\]
      | "(?P<quoted>(?:[^"\\]|\\.)*)"
      | (?P<plain>(?:[^\s()\#"\\]|\\.)(?:[^\s()\#"\\]|\\.|"[^"\n]*")*|[()])""",
    re.VERBOSE | re.DOTALL,
)
BLOCKS = ("if", "foreach", "while", "function", "macro", "block")


@dataclass
class Argument:
    # "plain", "quoted" or "bracket".
    kind: str
    text: Text


@dataclass
class Call:
    name: str
    place: Mark
    arguments: list[Argument]
    body: list[Call] = field(default_factory=list)
    # The elseif() or else() that follows.
    otherwise: Call | None = None


def calls_in(source: str, path: str) -> Iterator[Call]:
    line, depth, end = 1, 0, 0
    call = None
    while end < len(source):
        token = TOKEN.match(source, end)
        if not token or not (token["blank"] or call or token["plain"]):
            raise SyntaxError(f"line {line} is not valid CMake")
        end, kind, place = token.end(), str(token.lastgroup), Mark(path, line)
        line += token[0].count("\n")
        if kind == "blank":
            continue
        if not call:
            call = Call(token[0].lower(), place, [])
            continue
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if depth == 0:
            yield call
            call = None
        elif depth > 1 or token[0] != "(":
            call.arguments.append(Argument(kind, Text(token[kind], place)))


def parse(source: str, path: str) -> list[Call]:
    open_blocks = [Call("", Mark(), [])]
    for call in calls_in(source, path):
        if call.name in ("elseif", "else") and len(open_blocks) > 1:
            open_blocks[-1].otherwise = call
            open_blocks[-1] = call
        elif call.name.startswith("end") and call.name[3:] in BLOCKS and len(open_blocks) > 1:
            open_blocks.pop()
        else:
            open_blocks[-1].body.append(call)
            if call.name in BLOCKS:
                open_blocks.append(call)
    return open_blocks[0].body


Lookup = Callable[[str], Optional[Text]]


def expand(text: Text, lookup: Lookup) -> Text:
    """Replaces escapes and variables. The environment's are looked up as "ENV{NAME}"."""
    if "$" not in text and "\\" not in text:
        return text
    stack: list[list[str]] = [[]]
    end = 0
    for found in re.finditer(r"\\.|\$(?:ENV|CACHE)?\{|\}", text, re.DOTALL):
        stack[-1].append(text.cut(end, found.start()))
        sign, end = text.cut(*found.span()), found.end()
        if sign[0] == "\\":
            plain = {"n": "\n", "t": "\t", "r": "\r", "\n": "", ";": sign}.get(sign[1], sign[1])
            stack[-1].append(sign.derive(plain))
        elif sign != "}":
            stack.append([sign])
        elif len(stack) == 1:
            stack[-1].append(sign)
        else:
            opener, *parts = stack.pop()
            name = "".join(parts)
            value = lookup(f"ENV{{{name}}}" if "ENV" in opener else name) or Text()
            stack[-1].append(value if value.origin.path else Text(value, sign.origin))
    return join([*(part for parts in stack for part in parts), text.cut(end)])


def items(text: Text) -> list[Text]:
    return text.matches(r"(?:\\;|[^;])+")


def constant_truth(text: str) -> bool | None:
    word = text.upper()
    if word in ("", "OFF", "NO", "FALSE", "N", "IGNORE", "NOTFOUND") or word.endswith("-NOTFOUND"):
        return False
    if re.fullmatch(r"-?\d+(\.\d*)?", word):
        return float(word) != 0
    return True if word in ("ON", "YES", "TRUE", "Y") else None


def compare(test: str, left: str, right: str) -> bool:
    kind, relation = re.findall("(STR|VERSION_|PATH_|)(.*)", test)[0]
    names = {"EQUAL": "eq", "LESS": "lt", "GREATER": "gt", "LESS_EQUAL": "le"}
    holds = getattr(operator, names.get(relation, "ge"))
    if kind == "VERSION_":
        numbers = [re.findall(r"\d+", re.split(r"[^\d.]", side)[0]) for side in (left, right)]
        return bool(holds(*(([*map(int, side)] + [0] * 4)[:4] for side in numbers)))
    if kind:
        return bool(holds(str(left), str(right)))
    starts = [re.findall(r"^-?\d+(?:\.\d+)?", side) for side in (left, right)]
    return all(starts) and bool(holds(float(starts[0][0]), float(starts[1][0])))


COMPARISON = re.compile(r"(STR|VERSION_|PATH_)?(EQUAL|(LESS|GREATER)(_EQUAL)?)")


class Condition:
    """The arguments of if(). None is a truth that cannot be told."""

    def __init__(
        self,
        arguments: list[Argument],
        lookup: Lookup,
        has: Callable[[str, str], bool | None],
        match: Callable[[str, Text], bool],
    ) -> None:
        self.rest, self.lookup, self.has, self.match = arguments[::-1], lookup, has, match
        self.doubt = 0

    def take(self, word: str) -> bool:
        found = bool(self.rest) and self.rest[-1].kind == "plain" and self.rest[-1].text == word
        if found:
            self.rest.pop()
        return found

    def truth(self) -> bool | None:
        # AND and OR have one precedence, and go from left to right.
        result = self.unary()
        while (is_and := self.take("AND")) or self.take("OR"):
            both = (result, self.unary())
            result = (not is_and) if (not is_and) in both else None if None in both else is_and
        return result

    def known(self, text: Text) -> Text | None:
        if HOLE in text or text.doubt == MAYBE:
            return None
        self.doubt = max(self.doubt, text.doubt)
        return text

    def operand(self, argument: Argument) -> Text | None:
        value = self.lookup(argument.text) if argument.kind == "plain" else None
        return self.known(argument.text if value is None else value)

    def unary(self) -> bool | None:
        if self.take("NOT"):
            inner = self.unary()
            return None if inner is None else not inner
        if self.take("("):
            inner = self.truth()
            self.take(")")
            return inner
        for test in ("DEFINED", "EXISTS", "IS_DIRECTORY", "TARGET", "COMMAND", "POLICY"):
            if len(self.rest) > 1 and self.take(test):
                return self.has(test, self.rest.pop().text)
        if len(self.rest) > 1 and self.take("IS_ABSOLUTE"):
            return os.path.isabs(self.rest.pop().text)
        if not self.rest:
            return False
        first = self.rest.pop()
        test = self.rest[-1].text if len(self.rest) > 1 else ""
        if COMPARISON.fullmatch(test) or test in ("MATCHES", "IN_LIST"):
            self.rest.pop()
            return self.binary(first, test, self.rest.pop())
        if self.known(first.text) is None:
            return None
        if (constant := constant_truth(first.text)) is not None or first.kind != "plain":
            return bool(constant)
        value = self.known(self.lookup(first.text) or Text())
        return None if value is None else constant_truth(value) is not False

    def binary(self, first: Argument, test: str, second: Argument) -> bool | None:
        left = self.operand(first)
        right = self.known(second.text) if test == "MATCHES" else self.operand(second)
        if left is None or right is None:
            return None
        if test == "IN_LIST":
            return left in items(self.lookup(second.text) or Text())
        return self.match(right, left) if test == "MATCHES" else compare(test, left, right)


def generate(text: Text, language: str, lookup: Lookup) -> Text:
    """Replaces the generator expressions, as for a source of that language."""

    def evaluate(whole: Text) -> str:
        name = whole.partition(":")[0]
        value = whole.cut(len(name) + 1)
        values = value.split(",")
        if name in ("1", "BUILD_INTERFACE", HOLE):
            return value.doubted(MAYBE if name == HOLE else 0)
        if name in ("0", "INSTALL_INTERFACE", "LINK_ONLY", "HOST_LINK", "DEVICE_LINK"):
            return ""
        if name in ("AND", "OR") and (decisive := str(int(name == "OR"))) in values:
            return decisive
        if HOLE in value or value.doubt == MAYBE:
            return whole.derive(HOLE)
        if name == "IF" and len(values) == 3:
            return whole.derive(values[1 if values[0] == "1" else 2])
        compiler = lookup(f"CMAKE_{language}_COMPILER_ID")
        truths = {
            "AND": True,
            "OR": False,
            "NOT": value == "0",
            "BOOL": constant_truth(value) is not False,
            "CONFIG": (lookup("CMAKE_BUILD_TYPE") or "").lower() in value.lower().split(","),
            "PLATFORM_ID": "Linux" in values,
            "COMPILE_LANGUAGE": language in values,
            "COMPILE_LANG_AND_ID": language == values[0] and compiler in values,
        }
        if name.endswith("_COMPILER_ID") and value:
            truths[name] = lookup("CMAKE_" + name) in values
        elif COMPARISON.fullmatch(name) and len(values) == 2:
            truths[name] = compare(name, values[0], values[1])
        elif name.endswith("_COMPILER_VERSION") and not value:
            return lookup("CMAKE_" + name) or HOLE
        return whole.derive(str(int(truths[name])) if name in truths else HOLE)

    while innermost := re.search(r"\$<((?:(?!\$<)[^>])*)>", text):
        value = evaluate(text.cut(*innermost.span(1)))
        text = join([text.cut(0, innermost.start()), value, text.cut(innermost.end())])
    return text
