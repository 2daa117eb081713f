"""CMake's variables, and the commands that compute with them."""

from __future__ import annotations

import ast
import operator
import os
import re
from typing import Any

import shell
from builds import BUILD_FOLDER
from cmake_syntax import compare, constant_truth, items
from text import HOLE, MAYBE, Text, as_text, join
from world import World

HEADER_SUFFIXES = (".h", ".hh", ".hpp", ".hxx", ".cuh", ".inc", ".inl")
# A name is all that tells which option turns CUDA on.
CUDA_SWITCH = re.compile(r"(?!.*(NO_|DISABLE|WITHOUT|CLANG))(.*_)?(CUDA|GPU)(_?ENABLED?)?", re.I)
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.Mod: operator.mod,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
    ast.BitXor: operator.xor,
}


def after(keyword: str, arguments: list[Text]) -> Text | None:
    return arguments[arguments.index(as_text(keyword)) + 1] if keyword in arguments[:-1] else None


def arithmetic(node: ast.expr) -> int:
    if isinstance(node, ast.BinOp) and type(node.op) in OPERATORS:
        return int(OPERATORS[type(node.op)](arithmetic(node.left), arithmetic(node.right)))
    return int(ast.literal_eval(node))


class Scopes:
    """A method named cmake_NAME is that command. If it raises, its results are unknown."""

    def __init__(self, world: World, turns_cuda_on: bool) -> None:
        self.world, self.turns_cuda_on = world, turns_cuda_on
        # The cache, and then one scope for each folder and function that is open.
        self.scopes: list[dict[str, Text]] = [{}, {}]
        # Variables that begin with these come from packages that were not read.
        self.packages: tuple[str, ...] = ()
        self.generated: dict[str, str] = {}
        self.is_whole = True

    def lookup(self, name: str) -> Text | None:
        value = self.scopes[-1].get(name, self.scopes[0].get(name))
        if value is not None:
            return value
        if name.startswith("ENV{"):
            found = self.world.getenv(name[4:-1])
            return None if found is None else Text(found)
        return Text(HOLE) if HOLE in name or name.lower().startswith(self.packages) else None

    def get(self, name: str) -> Text:
        return self.lookup(name) or Text()

    def put(self, name: str, *values: str) -> None:
        self.scopes[-1][name] = join(values, ";")

    def source_path(self, path: Text, base: str = "CMAKE_CURRENT_SOURCE_DIR") -> Text:
        if path.startswith((HOLE, "$<")):
            return path
        return path.derive(os.path.normpath(os.path.join(self.get(base), path)))

    def read(self, path: str) -> str | None:
        return self.generated[path] if path in self.generated else self.world.text_of(path)

    def match(self, pattern: str, text: Text) -> bool:
        found = re.search(pattern, text)
        for group in range(found.re.groups + 1 if found else 0):
            self.put(f"CMAKE_MATCH_{group}", text.derive(found and found[group] or ""))
        return bool(found)

    def cmake_set(self, name: Text, *values: Text) -> None:
        if values[-1:] == ("PARENT_SCOPE",):
            if len(self.scopes) > 2:
                self.scopes[-2][name] = join(values[:-1], ";")
        elif "CACHE" in values:
            end = values.index("CACHE")
            value = join(values[:end], ";")
            if self.turns_cuda_on and "BOOL" in values[end:] and CUDA_SWITCH.fullmatch(name):
                value = value.derive("ON")
            elif self.turns_cuda_on and re.search("BACKEND|DEVICE|PLATFORM", name):
                offered = re.search(r"\bcuda\b", " ".join(values[end:]), re.IGNORECASE)
                value = value.derive(offered[0]) if offered else value
            if name not in self.scopes[0] or {"FORCE", "INTERNAL"} & set(values[end:]):
                self.scopes[0][name] = value
        elif values:
            self.put(name, *values)
        else:
            self.cmake_unset(name)

    def cmake_unset(self, name: Text, *where: Text) -> None:
        self.scopes[0 if "CACHE" in where else -2 if where else -1].pop(name, None)

    def cmake_option(self, name: Text, _: Text, value: Text | None = None, *__: Text) -> None:
        is_on = self.turns_cuda_on and CUDA_SWITCH.fullmatch(name)
        self.scopes[0].setdefault(name, name.derive("ON" if is_on else value or "OFF"))

    def cmake_math(self, _: Text, name: Text, expression: Text, *__: Text) -> None:
        self.put(name, HOLE)
        tree = ast.parse(expression.strip(), mode="eval")
        self.put(name, expression.derive(str(arithmetic(tree.body))))

    def cmake_separate_arguments(self, name: Text, *rest: Text) -> None:
        self.put(name, *(rest[-1] if rest else self.get(name)).matches(r"\S+"))

    def cmake_list(self, verb: Text, name: Text, *rest: Text) -> None:
        whole = self.get(name)
        old = items(whole)
        new = [item for text in rest for item in items(text)]
        if verb in ("APPEND", "PREPEND", "INSERT"):
            at = len(old) if verb == "APPEND" else int(new.pop(0)) if verb == "INSERT" else 0
            self.put(name, *old[:at], *new, *old[at:])
        elif verb == "REMOVE_ITEM":
            self.put(name, *(item for item in old if item not in new))
        elif verb == "REMOVE_AT":
            gone = {int(index) % len(old) for index in new}
            self.put(name, *(item for at, item in enumerate(old) if at not in gone))
        elif verb == "REMOVE_DUPLICATES":
            self.put(name, *dict.fromkeys(old))
        elif verb in ("SORT", "REVERSE"):
            width = 9 if "NATURAL" in rest else 0
            if verb == "SORT":
                old.sort(key=lambda item: re.sub(r"\d+", lambda n: n[0].zfill(width), item))
            self.put(name, *(old[::-1] if {"REVERSE", "DESCENDING"} & {verb, *rest} else old))
        elif verb == "FILTER":
            keeps = rest[0] == "INCLUDE"
            self.put(name, *(item for item in old if bool(re.search(rest[2], item)) == keeps))
        elif verb in ("POP_BACK", "POP_FRONT"):
            for target in rest or [""]:
                self.put(target, old.pop(-1 if verb == "POP_BACK" else 0))
            self.put(name, *old)
        elif verb == "TRANSFORM":
            changed = [self.transform(item, *rest) for item in old]
            self.put(after("OUTPUT_VARIABLE", list(rest)) or name, *changed)
        elif verb == "JOIN":
            self.put(rest[1], join(old, rest[0]))
        else:
            self.put(rest[-1], HOLE)
            if verb == "GET":
                self.put(rest[-1], *(old[int(index)] for index in rest[:-1]))
            elif verb in ("LENGTH", "FIND") and HOLE not in whole:
                found = old.index(rest[0]) if rest[0] in old else -1
                self.put(rest[-1], whole.derive(str(found if verb == "FIND" else len(old))))

    @staticmethod
    def transform(item: Text, verb: Text, *rest: Text) -> Text:
        if verb in ("APPEND", "PREPEND"):
            return join([item, rest[0]] if verb == "APPEND" else [rest[0], item])
        if verb == "REPLACE":
            return item.substitute(rest[0], lambda found: item.derive(found.expand(rest[1])))
        return item.derive(
            {"TOUPPER": item.upper(), "TOLOWER": item.lower(), "STRIP": item.strip()}[verb]
        )

    def cmake_string(self, verb: Text, *rest: Text) -> None:
        mode = rest[0] if verb == "REGEX" else ""
        if verb in ("APPEND", "PREPEND"):
            self.put(rest[0], self.transform(self.get(rest[0]), verb, join(rest[1:])))
        elif verb in ("CONCAT", "JOIN"):
            glue, name, *parts = rest if verb == "JOIN" else (Text(), *rest)
            self.put(name, join(parts, glue))
        elif verb == "REPLACE":
            self.put(rest[2], join(rest[3:]).replaced(rest[0], rest[1]))
        elif mode == "REPLACE":
            self.put(rest[3], self.transform(join(rest[4:]), *rest[:3]))
        elif mode and HOLE not in (text := join(rest[3:])):
            self.match(rest[1], text)
            self.put(rest[2], *text.matches(rest[1])[: 1 if mode == "MATCH" else None])
        elif verb == "CONFIGURE":
            self.put(rest[1], rest[0].derive(self.configured(rest[0], "@ONLY" in rest)))
        else:
            name = rest[2 if mode or verb == "FIND" else 0 if verb == "TIMESTAMP" else -1]
            self.put(name, HOLE)
            if verb == "COMPARE" and HOLE not in rest[1] + rest[2]:
                holds = compare("STR" + rest[0].replace("NOT", ""), rest[1], rest[2])
                self.put(name, str(int(holds != ("NOT" in rest[0]))))
            elif verb in ("LENGTH", "FIND") and HOLE not in rest[0]:
                number = len(rest[0]) if verb == "LENGTH" else rest[0].find(rest[1])
                self.put(name, rest[0].derive(str(number)))
            elif verb == "SUBSTRING":
                start, length = int(rest[1]), int(rest[2])
                self.put(name, rest[0].cut(start, None if length < 0 else start + length))
            else:
                self.put(name, self.transform(rest[0], verb))

    def cmake_get_filename_component(self, name: Text, path: Text, part: Text, *rest: Text) -> None:
        base = os.path.basename(path)
        start = after("BASE_DIR", list(rest)) or self.get("CMAKE_CURRENT_SOURCE_DIR")
        parts = {
            **dict.fromkeys(("DIRECTORY", "PATH"), os.path.dirname(path)),
            **dict.fromkeys(("ABSOLUTE", "REALPATH"), os.path.normpath(os.path.join(start, path))),
            "NAME": base,
            "NAME_WE": base.partition(".")[0],
            "NAME_WLE": os.path.splitext(base)[0],
            "EXT": "".join(base.partition(".")[1:]),
        }
        self.put(name, path.derive(HOLE if HOLE in path else parts.get(part, HOLE)))

    def cmake_aux_source_directory(self, folder: Text, name: Text) -> None:
        self.put(name, self.get(name), *self.world.glob(self.source_path(folder) + "/*.c*"))

    def cmake_file(self, verb: Text, *rest: Text) -> None:
        if verb in ("GLOB", "GLOB_RECURSE"):
            base = after("RELATIVE", list(rest))
            found: list[str] = []
            for pattern in rest[1:]:
                folder, name = os.path.split(self.source_path(pattern))
                if pattern is not base and HOLE not in pattern and folder != "/":
                    below = "/**/" if verb == "GLOB_RECURSE" else "/"
                    found += self.world.glob(folder + below + name)
            self.put(rest[0], *(os.path.relpath(path, base) if base else path for path in found))
        elif verb in ("WRITE", "APPEND"):
            path = self.source_path(rest[0])
            self.write(path, (self.read(path) or "") * (verb == "APPEND") + "".join(rest[1:]))
        elif verb in ("GENERATE", "CONFIGURE") and (content := after("CONTENT", list(rest))):
            path = self.source_path(rest[1], "CMAKE_CURRENT_BINARY_DIR")
            is_plain = verb == "GENERATE"
            self.write(path, content if is_plain else self.configured(content, "@ONLY" in rest))
        elif verb in ("READ", "STRINGS"):
            text = self.read(self.source_path(rest[0]))
            if text is not None and verb == "STRINGS":
                wanted = re.compile(after("REGEX", list(rest)) or ".")
                text = ";".join(filter(wanted.search, text.splitlines()))
            self.put(rest[1], HOLE if text is None else text)
        elif verb in ("TO_CMAKE_PATH", "TO_NATIVE_PATH", "REAL_PATH"):
            self.put(rest[1], self.source_path(rest[0]) if verb == "REAL_PATH" else rest[0])
        elif verb == "RELATIVE_PATH":
            self.put(rest[0], os.path.relpath(rest[2], rest[1]))

    def write(self, path: str, content: str) -> None:
        if path.startswith(BUILD_FOLDER) or path.endswith(HEADER_SUFFIXES):
            self.generated[str(path)] = content

    def cmake_configure_file(self, template: Text, output: Text, *rest: Text) -> None:
        content = self.read(self.source_path(template))
        if content is not None:
            self.write(
                self.source_path(output, "CMAKE_CURRENT_BINARY_DIR"),
                content if "COPYONLY" in rest else self.configured(content, "@ONLY" in rest),
            )

    def configured(self, template: str, only_at: bool) -> str:
        def value(name: str) -> str:
            text = self.get(name)
            is_known = HOLE not in text and text.doubt != MAYBE
            self.is_whole &= is_known and not text.doubt
            return text if is_known else ""

        def define(found: re.Match[str]) -> str:
            is_set = constant_truth(value(found[2])) is not False
            if found[1]:
                return f"#define {found[2]} {int(is_set)}"
            return f"#define {found[2]}{found[3]}" if is_set else f"/* #undef {found[2]} */"

        template = re.sub(r"#[ \t]*cmakedefine(01)?[ \t]+(\w+)(.*)", define, template)
        variable = r"@(\w+)@" if only_at else r"@(\w+)@|\$\{(\w+)\}"
        return re.sub(variable, lambda found: value(found[found.lastindex or 0]), template)

    def cmake_execute_process(self, *words: Text) -> None:
        for keyword in ("OUTPUT_VARIABLE", "RESULT_VARIABLE", "ERROR_VARIABLE"):
            self.put(after(keyword, list(words)) or "", HOLE)
        if output := shell.output_of(" ".join(words[1:3]), self.world) if words else None:
            self.put(after("OUTPUT_VARIABLE", list(words)) or "", output)
            self.put(after("RESULT_VARIABLE", list(words)) or "", "0")

    def cmake_cmake_parse_arguments(self, *words: Any) -> None:
        if words[0] == "PARSE_ARGV":
            words = (*words[2:], *items(self.get("ARGV"))[int(words[1]) :])
        prefix, switches, single, several = words[0], *map(items, words[1:4])
        values: dict[str, list[str]] = {switch: ["FALSE"] for switch in switches}
        key = "UNPARSED_ARGUMENTS"
        for name in (*single, *several, key):
            self.scopes[-1].pop(f"{prefix}_{name}", None)
        for word in (item for text in words[4:] for item in items(text)):
            if word in switches:
                values[word], key = ["TRUE"], "UNPARSED_ARGUMENTS"
            elif word in single or word in several:
                key = word
            else:
                values.setdefault(key, []).append(word)
                key = "UNPARSED_ARGUMENTS" if key in single else key
        for name, found in values.items():
            self.put(f"{prefix}_{name}", *found)
