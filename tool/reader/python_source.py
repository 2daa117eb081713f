"""Python files and notebooks as syntax trees, and their literals as the bytes that spell them."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

from text import Escapes, Mark, Text

OPENER = re.compile(r"""#.*|([A-Za-z]{0,2})('''|\"\"\"|'|")""")
ESCAPE = re.compile(r"\\(?:[0-7]{1,3}|x..|u....|U........|N\{[^}]*\}|.)", re.DOTALL)
IPYTHON_LINE = re.compile(
    r"[ \t]*(?:\w+ *= *)?(%time (?=\w)|[%!?](?:.*\\\n)*.*|[\w.]+\?+ *$)", re.MULTILINE
)
JSON_CHARACTER = re.compile(rb"\\u[dD][89abAB]..\\u....|\\u....|\\.|[\xc2-\xf4][\x80-\xbf]+|.")
SPECIAL = "\\\"'\n"


def decode(content: bytes) -> str:
    """A byte that is not UTF-8 becomes one character, so that offsets still hold."""
    return re.sub("[\udc80-\udcff]", "?", content.decode("utf-8", "surrogateescape"))


class Chunk:
    """A file's text, or a cell's, with the first and the last byte of each character."""

    def __init__(self, path: str, chars: str, starts: Sequence[int], ends: Sequence[int]) -> None:
        self.path, self.chars, self.starts, self.ends = path, chars, starts, ends
        self.is_cell = path.endswith(".ipynb")
        self.literals: dict[ast.AST, list[Text]] = {}

    @classmethod
    def of_file(cls, path: str, content: bytes) -> Chunk:
        skipped = 3 * content.startswith(b"\xef\xbb\xbf")
        chars = decode(content[skipped:])
        bounds: Sequence[int] = range(skipped, len(content) + 1)
        if len(chars) + skipped != len(content) or "\r" in chars:
            sizes = (len(unit.encode()) for unit in re.findall(r"\r\n|.", chars, re.DOTALL))
            bounds = list(accumulate(sizes, initial=skipped))
        return cls(path, re.sub(r"\r\n?", "\n", chars), bounds, bounds[1:])

    def parse(self) -> ast.Module:
        """In a cell, IPython's own lines are blanked as Python refuses them."""
        chars = self.chars
        while True:
            try:
                return ast.parse(chars)
            except SyntaxError as error:
                start = sum(len(line) + 1 for line in chars.split("\n")[: (error.lineno or 1) - 1])
                found = IPYTHON_LINE.match(chars, start) if self.is_cell else None
                if not found:
                    raise
                blank = "if 1: " if found[1] == "%time " else "0" + "\n" * found[1].count("\n")
                chars = chars[: found.start(1)] + blank + chars[found.end(1) :]

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.chars))]

    def index(self, line: int, column: int) -> int:
        start = self.line_starts[line - 1]
        return start + len(self.chars[start : start + column].encode()[:column].decode())

    def mark(self, start: int, end: int, line: int = 0, escapes: Escapes = ()) -> Mark:
        first = self.starts[start]
        return Mark(self.path, line, 0, first, self.ends[end - 1] - first, escapes)

    def place(self, node: ast.expr) -> Mark:
        start = self.index(node.lineno, node.col_offset)
        return self.mark(start, start + 1, node.lineno)

    def escapes(self, spellings: dict[str, str]) -> Escapes:
        if self.is_cell:
            spellings = {**{char: char for char in SPECIAL}, **spellings}
            spellings = {char: json.dumps(text)[1:-1] for char, text in spellings.items()}
        return tuple(spellings.items())

    def text(self, start: int = 0) -> Text:
        escapes = self.escapes({})
        marks = [self.mark(at, at + 1, 0, escapes) for at in range(start, len(self.chars))]
        return Text(self.chars[start:], marks)

    def constants(self, node: ast.Constant | ast.JoinedStr) -> list[Text]:
        """The value of a literal, or the constant parts of an f-string."""
        if node not in self.literals:
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            values = [part.value for part in parts if isinstance(part, ast.Constant)]
            texts = [v.decode("latin-1") if isinstance(v, bytes) else str(v) for v in values]
            spelt = list(self.spell(node))
            marks = [mark for _, mark in spelt]
            # The tree is the truth. As in f"{x=}", it may hold text that no literal spells.
            if "".join(char for char, _ in spelt) != "".join(texts):
                marks = [self.place(node)._replace(length=0)] * sum(map(len, texts))
            bounds = list(accumulate(map(len, texts), initial=0))
            self.literals[node] = [
                Text(text, marks[start:end]) for text, start, end in zip(texts, bounds, bounds[1:])
            ]
        return self.literals[node]

    def spell(self, node: ast.expr) -> Iterator[tuple[str, Mark]]:
        chars = self.chars
        at = self.index(node.lineno, node.col_offset)
        end = self.index(node.end_lineno or 0, node.end_col_offset or 0)
        while opener := OPENER.search(chars, at, end):
            at, quote, prefix = opener.end(), opener[2], (opener[1] or "").lower()
            escapes = self.escapes(spellings_in(prefix, quote or ""))
            depth = 0
            while quote and at < end and (depth or not chars.startswith(quote, at)):
                start, value = at, chars[at]
                if escape := value == "\\" and ESCAPE.match(chars, at):
                    if "r" not in prefix and escape[0][1] in "\n\\'\"abfnrtvxuUN01234567":
                        value, at = escape[0].encode().decode("unicode_escape"), escape.end() - 1
                    elif escape[0][1] in "\\'\"":
                        yield value, self.mark(at, at + 1, node.lineno, escapes)
                        start = at = at + 1
                        value = chars[at]
                elif "f" in prefix and value in "{}":
                    if depth == 0 and chars[at + 1] == value:
                        at += 1
                    else:
                        depth, value = depth + (1 if value == "{" else -1), ""
                at += 1
                if value and not depth:
                    yield value, self.mark(start, at, node.lineno, escapes)
            at += len(quote or "")


def spellings_in(prefix: str, quote: str) -> dict[str, str]:
    spellings = {} if len(quote) == 3 else {quote: "\\" + quote, "\n": "\\n"}
    if "r" in prefix:
        spellings = dict.fromkeys(spellings, "")
    else:
        spellings["\\"] = "\\\\"
    return {**spellings, "{": "{{", "}": "}}"} if "f" in prefix else spellings


class Located(str):
    """A string of JSON, and the bytes between its quotes."""

    span: tuple[int, int]


def cells_of(path: str, content: bytes) -> Iterator[Chunk]:
    def scan(whole: str, start: int, strict: bool) -> tuple[Located, int]:
        _, end = plain(whole, start, strict)
        found = Located(json.loads(decode(content[start - 1 : end])))
        found.span = start, end - 1
        return found, end

    # Only the scanner in Python takes another reader of strings. In Latin-1, an index is a byte.
    decoder: Any = json.JSONDecoder()
    plain, decoder.parse_string = decoder.parse_string, scan
    decoder.scan_once = vars(json)["scanner"].py_make_scanner(decoder)
    notebook, _ = decoder.raw_decode(content.decode("latin-1"), content.index(b"{"))
    for cell in notebook["cells"]:
        lines = cell["source"] if isinstance(cell["source"], list) else [cell["source"]]
        if cell["cell_type"] == "code":
            units = [
                unit for line in lines for unit in JSON_CHARACTER.finditer(content, *line.span)
            ]
            kept = [(char, unit) for char, unit in zip("".join(lines), units) if char != "\r"]
            starts, ends = [u.start() for _, u in kept], [u.end() for _, u in kept]
            yield Chunk(path, "".join(char for char, _ in kept), starts, ends)
