"""Follows a CMakeLists.txt as a first configure run on Linux would, and starts no program."""

from __future__ import annotations

import itertools
import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import dropwhile

from builds import BUILD_FOLDER, Build
from cmake_scope import CUDA_SWITCH, HEADER_SUFFIXES, after
from cmake_syntax import Argument, Call, Condition, expand, items, parse
from cmake_targets import ANY_SOURCE, PLAIN_PACKAGES, Folder, Targets
from text import GUESS, HOLE, MAYBE, Text, join, merge_variables
from world import MAX_CALL_DEPTH, World

# They change no variable, and no compile command.
WITHOUT_EFFECT = re.compile(
    r"cmake_(minimum_required|policy)|install|export|enable_testing|add_(test|dependencies)"
    r"|add_custom_\w+|(target_|add_)?link_(directories|options)|set_tests_properties|source_group"
    r"|mark_as_advanced|include_guard|\w+_package_\w+_file|gtest_\w+|fetchcontent_declare"
)
# These answer in their first argument, and add no flags.
QUESTIONS = re.compile(r"(find|get|try)_\w+|cmake_host_system_information")
MAX_ROUNDS = 1000


class Jump(Exception):
    """return(), break(), continue(), or a fatal error."""


class Interpreter(Targets):
    def __init__(self, world: World, turns_cuda_on: bool, defined: dict[str, Text]) -> None:
        super().__init__(world, turns_cuda_on)
        self.defined: dict[str, Call] = {}
        self.depth = 0
        major, minor, patch = world.cuda_version.split(".")
        real = [f"{arch}-real" for arch in world.archs if arch.isdigit()]
        known = {
            **dict.fromkeys(("UNIX", "LINUX", "CMAKE_HOST_UNIX", "CMAKE_COMPILER_IS_GNUCXX"), "1"),
            **dict.fromkeys(("CMAKE_SYSTEM_NAME", "CMAKE_HOST_SYSTEM_NAME"), "Linux"),
            **dict.fromkeys(("CMAKE_CXX_COMPILER_ID", "CMAKE_C_COMPILER_ID"), "GNU"),
            **dict.fromkeys(("CMAKE_CXX_COMPILER_VERSION", "CMAKE_C_COMPILER_VERSION"), HOLE),
            "CMAKE_CXX_COMPILER": "/usr/bin/c++",
            "CMAKE_SYSTEM_PROCESSOR": os.uname().machine,
            "CMAKE_SIZEOF_VOID_P": "8",
            "CMAKE_VERSION": "3.31.0",
            "CMAKE_BINARY_DIR": BUILD_FOLDER,
        }
        self.of_toolkit = {
            **dict.fromkeys(("CMAKE_CUDA_COMPILER_LOADED", "CUDAToolkit_FOUND", "CUDA_FOUND"), "1"),
            **dict.fromkeys(("CMAKE_CUDA_COMPILER", "CUDAToolkit_NVCC_EXECUTABLE"), world.nvcc),
            "CMAKE_CUDA_COMPILER_ID": "NVIDIA",
            "CMAKE_CUDA_COMPILER_VERSION": world.cuda_version,
            "CMAKE_CUDA_ARCHITECTURES_ALL": ";".join(real),
            "CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR": ";".join(a for a in real if "0-" in a),
            "CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES": world.cuda_root + "/include",
            "CUDAToolkit_VERSION": world.cuda_version,
            "CUDAToolkit_VERSION_MAJOR": major,
            "CUDAToolkit_VERSION_MINOR": minor,
            "CUDAToolkit_VERSION_PATCH": patch,
            "CUDA_NVCC_EXECUTABLE": world.nvcc,
            "CUDA_VERSION": world.cuda_release,
            "CUDA_VERSION_STRING": world.cuda_release,
            "CUDA_VERSION_MAJOR": major,
            "CUDA_VERSION_MINOR": minor,
        }
        if archs := world.getenv("CUDAARCHS"):
            known["CMAKE_CUDA_ARCHITECTURES"] = archs
        self.scopes[0] = {**{name: Text(value) for name, value in known.items()}, **defined}

    def read_project(self, folder: str) -> Build:
        self.put("CMAKE_SOURCE_DIR", folder)
        self.enter(folder, BUILD_FOLDER)
        headers = {p: text for p, text in self.generated.items() if p.endswith(HEADER_SUFFIXES)}
        return Build(list(self.commands()), headers)

    def enter(self, folder: str, build_folder: str) -> None:
        outer = self.folder, self.folder_scope
        self.folder, self.folder_scope = Folder(folder), len(self.scopes)
        self.scopes.append(dict(self.scopes[-1]))
        self.put("CMAKE_CURRENT_SOURCE_DIR", folder)
        self.put("CMAKE_CURRENT_BINARY_DIR", build_folder)
        try:
            self.run_file(folder + "/CMakeLists.txt")
            if build_folder == BUILD_FOLDER:
                self.cmake_add_library(Text(ANY_SOURCE))
        finally:
            self.folder.variables = self.scopes.pop()
            self.folder, self.folder_scope = outer

    def run_file(self, path: str) -> None:
        source = self.read(path)
        if source is None:
            self.is_whole = False
            return
        outer = self.get("CMAKE_CURRENT_LIST_FILE")
        self.name_list_file(path)
        self.run_nested(parse(source, path))
        self.name_list_file(outer)

    def name_list_file(self, path: str) -> None:
        self.put("CMAKE_CURRENT_LIST_FILE", path)
        self.put("CMAKE_CURRENT_LIST_DIR", os.path.dirname(path))

    def run_nested(self, calls: list[Call], catches: bool = True) -> None:
        if self.depth == MAX_CALL_DEPTH:
            self.is_whole = False
            return
        self.depth += 1
        try:
            with suppress(*[Jump] * catches):
                self.run(calls)
        finally:
            self.depth -= 1

    def arguments(self, call: Call) -> Iterator[Argument]:
        for written in call.arguments:
            text = written.text if written.kind == "bracket" else expand(written.text, self.lookup)
            for item in items(text) if written.kind == "plain" else [text]:
                yield Argument(written.kind, item)

    def run(self, calls: list[Call]) -> None:
        for call in calls:
            self.world.step()
            if call.name == "if":
                self.branch(call)
            elif call.name in ("foreach", "while"):
                self.loop(call)
            elif call.name == "block":
                self.block(call)
            elif call.name in ("return", "break", "continue"):
                raise Jump(call.name)
            elif call.name in ("function", "macro"):
                self.defined[next(self.arguments(call), Argument("", Text())).text.lower()] = call
            else:
                self.perform(call.name, [argument.text for argument in self.arguments(call)])

    def block(self, call: Call) -> None:
        words = [argument.text for argument in self.arguments(call)]
        if "SCOPE_FOR" in words and "VARIABLES" not in words:
            self.run(call.body)
            return
        self.scopes.append(dict(self.scopes[-1]))
        try:
            self.run(call.body)
        finally:
            inner = self.scopes.pop()
            for name in list(dropwhile(lambda word: word != "PROPAGATE", words))[1:]:
                self.scopes[-1].pop(name, None)
                if name in inner:
                    self.put(name, inner[name])

    def perform(self, name: str, words: list[Text]) -> None:
        if name in self.defined:
            self.invoke(self.defined[name], words)
        elif model := getattr(self, "cmake_" + name, None):
            try:
                model(*words)
            except (ValueError, LookupError, TypeError, SyntaxError, ArithmeticError, re.error):
                self.is_whole = False
        elif QUESTIONS.fullmatch(name) and words:
            outputs = [b for a, b in zip(words, words[1:]) if a.endswith(("VARIABLE", "RESULT"))]
            for output in [*words[: 2 if name == "try_run" else 1], *outputs]:
                self.put(output, HOLE)
        elif name.startswith("check_") and words:
            self.put(words[-1], HOLE)
        elif not WITHOUT_EFFECT.fullmatch(name):
            self.perform_unknown(name, words)

    def perform_unknown(self, name: str, words: list[Text]) -> None:
        self.is_whole = False
        if words and re.search("_add_(library|module|executable)$", name):
            self.cmake_add_library(*words)
            return
        # It may answer in any variable that it is given.
        for word in words:
            if word.isidentifier() and self.lookup(word) is None and word not in self.targets:
                self.put(word, HOLE)

    def invoke(self, definition: Call, words: list[Text]) -> None:
        names = [argument.text for argument in definition.arguments[1:]]
        bound = {
            **{f"ARGV{index}": word for index, word in enumerate(words)},
            **dict(zip(map(str, names), words)),
            "ARGC": Text(str(len(words))),
            "ARGV": join(words, ";"),
            "ARGN": join(words[len(names) :], ";"),
        }
        if definition.name == "macro":
            self.run_nested([substituted(call, bound) for call in definition.body], catches=False)
            return
        self.scopes.append({**self.scopes[-1], **bound})
        self.put("CMAKE_CURRENT_FUNCTION_LIST_DIR", os.path.dirname(definition.place.path))
        self.run_nested(definition.body)
        self.scopes.pop()

    def has(self, test: str, name: str) -> bool | None:
        if HOLE in name:
            return None
        if test == "DEFINED":
            value = self.lookup(re.sub(r"^CACHE\{(.*)\}", r"\1", name))
            return None if value and (value == HOLE or value.doubt == MAYBE) else value is not None
        if test == "TARGET":
            return name in self.targets or (None if "::" in name else False)
        if test == "COMMAND":
            return name.lower() in self.defined or hasattr(self, "cmake_" + name.lower())
        return test == "POLICY" or name in self.generated or os.path.exists(name)

    def decide(self, call: Call) -> tuple[bool | None, int]:
        def lookup(name: str) -> Text | None:
            is_switch = self.turns_cuda_on and CUDA_SWITCH.fullmatch(name) and "_" in name
            value = self.lookup(name)
            return Text("ON") if value is None and is_switch else value

        condition = Condition(list(self.arguments(call)), lookup, self.has, self.match)
        try:
            return call.name == "else" or condition.truth(), condition.doubt
        except re.error:
            return None, MAYBE

    def branch(self, call: Call) -> None:
        ways = {
            True: lambda: self.run(call.body),
            False: lambda: self.branch(call.otherwise) if call.otherwise else None,
        }
        truth, doubt = self.decide(call)
        if truth is None:
            self.fork(ways[True], ways[False])
        elif doubt:
            self.guess(ways[truth])
        else:
            ways[truth]()

    def guess(self, way: Callable[[], None]) -> None:
        self.is_whole = False
        before = dict(self.scopes[-1])
        self.branches += ((object(), GUESS),)
        try:
            way()
        finally:
            self.branches = self.branches[:-1]
            for name, value in self.scopes[-1].items():
                if value is not (old := before.get(name, Text())):
                    kept = len(old) if value.startswith(old) else 0
                    self.put(name, join([value.cut(0, kept), value.cut(kept).doubted(GUESS)]))

    def fork(self, *ways: Callable[[], None]) -> None:
        start, ends, jumps = self.scopes, [], []
        for way in ways:
            self.scopes = [dict(scope) for scope in start]
            self.branches += ((object(), MAYBE),)
            try:
                way()
                ends.append(self.scopes)
            except Jump as jump:
                jumps.append(jump)
                # A function may have set its results before it returns.
                if jump.args != ("fatal",):
                    ends.append(self.scopes)
            self.branches = self.branches[:-1]
        if len(ends) == 2:
            self.scopes = [merge_variables(first, second, ";") for first, second in zip(*ends)]
        else:
            self.scopes = ends[0] if ends else start
        if len(jumps) == len(ways):
            raise jumps[0]

    def rounds(self, call: Call) -> Iterator[int]:
        """Sets a loop's variable for each round, and yields the doubt that it takes place."""
        if call.name == "while":
            for _ in range(MAX_ROUNDS):
                if not (truth := self.decide(call)[0]):
                    self.is_whole &= truth is False
                    return
                yield 0
            self.is_whole = False
            return
        name, *words = [argument.text for argument in self.arguments(call)] or [Text()]
        if words[:1] == ["RANGE"]:
            bounds = [int(word) for word in words[1:] if word.lstrip("-").isdigit()]
            first, last, step = (([0] if len(bounds) == 1 else []) + bounds + [1, 1, 1])[:3]
            numbers = itertools.islice(range(first, last + 1, step or 1), MAX_ROUNDS)
            words = [name.derive(str(number)) for number in numbers] if bounds else [Text(HOLE)]
        elif words[:1] == ["IN"]:
            end = words.index(Text("ITEMS")) if "ITEMS" in words else len(words)
            words = [item for word in words[2:end] for item in items(self.get(word))] + words[
                end + 1 :
            ]
        for word in words:
            self.put(name, word)
            yield word.doubt

    def loop(self, call: Call) -> None:
        for doubt in self.rounds(call):
            try:
                if doubt == MAYBE:
                    self.fork(lambda: self.run(call.body), lambda: None)
                else:
                    self.run(call.body)
            except Jump as jump:
                if jump.args == ("break",):
                    return
                if jump.args != ("continue",):
                    raise

    def cmake_message(self, *words: Text) -> None:
        # A sure error may be the reader's own, and what follows is still the best there is.
        if words[:1] == ("FATAL_ERROR",) and self.branches and self.branches[-1][1] == MAYBE:
            raise Jump("fatal")

    def cmake_project(self, name: Text, *words: Text) -> None:
        version = after("VERSION", list(words)) or Text()
        for prefix in ("PROJECT", name):
            for kind in ("SOURCE", "BINARY"):
                self.put(f"{prefix}_{kind}_DIR", self.get(f"CMAKE_CURRENT_{kind}_DIR"))
            self.put(f"{prefix}_VERSION", version)
            for part, number in zip(("MAJOR", "MINOR", "PATCH"), version.matches(r"\d+")):
                self.put(f"{prefix}_VERSION_{part}", number)
            is_top = self.folder.path == self.get("CMAKE_SOURCE_DIR")
            self.put(f"{prefix}_IS_TOP_LEVEL", "ON" if is_top else "OFF")
        self.put("PROJECT_NAME", name)
        self.scopes[0].setdefault("CMAKE_PROJECT_NAME", name)
        self.cmake_enable_language(*words)

    def learn_toolkit(self, prefix: str) -> None:
        for name, value in self.of_toolkit.items():
            if name.startswith(prefix):
                self.scopes[0].setdefault(name, Text(value))

    def cmake_enable_language(self, *languages: Text) -> None:
        if "CUDA" in languages:
            self.learn_toolkit("CMAKE_CUDA_")

    cmake_check_language = cmake_enable_language

    def cmake_find_package(self, name: Text, *words: Text) -> None:
        self.is_whole &= bool(PLAIN_PACKAGES.fullmatch(name))
        if name == "CUDA":
            self.learn_toolkit("CUDA_")
            return
        self.learn_toolkit(name + "_")
        self.packages += (name.lower() + "_",)
        if "REQUIRED" in words:
            self.put(name + "_FOUND", "1")

    def cmake_include(self, name: Text, *words: Text) -> None:
        folders = items(self.get("CMAKE_MODULE_PATH"))
        for path in (name, *(join([folder, "/", name, ".cmake"]) for folder in folders)):
            if self.read(self.source_path(path)) is not None:
                self.run_file(str(self.source_path(path)))
                return
        # A bare name is one of CMake's own modules.
        self.is_whole &= name.isidentifier() or "OPTIONAL" in words

    def cmake_add_subdirectory(self, folder: Text, *words: Text) -> None:
        binary = words[0] if words and not words[0].isupper() else folder
        path = self.source_path(folder)
        if binary.startswith("/") and not binary.startswith(BUILD_FOLDER):
            binary = Text(os.path.relpath(path, self.folder.path))
        self.enter(str(path), self.source_path(binary, "CMAKE_CURRENT_BINARY_DIR"))


def substituted(call: Call, bound: dict[str, Text]) -> Call:
    """A macro's arguments are put into its text, and are no variables."""
    pattern = r"\$\{(" + "|".join(map(re.escape, bound)) + r")\}"
    arguments = [
        Argument(written.kind, written.text.substitute(pattern, lambda found: bound[found[1]]))
        for written in call.arguments
    ]
    body = [substituted(inner, bound) for inner in call.body]
    otherwise = call.otherwise and substituted(call.otherwise, bound)
    return Call(call.name, call.place, arguments, body, otherwise)


def read(path: str, world: World, defined: dict[str, Text] | None = None) -> Build:
    """With the default options, or else with those that turn CUDA on."""
    for turns_cuda_on in (False, True):
        build = Interpreter(world, turns_cuda_on, defined or {}).read_project(os.path.dirname(path))
        if any(command.is_nvcc and command.sources for command in build.commands):
            break
    return build
