"""Finds the CUDA source that a Python file or a notebook has compiled as it runs."""

from __future__ import annotations

import ast
import os
import re
import sys
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from builds import flags_json
from gpu_queries import GPU_QUERIES, answer_for
from kernel_signs import PARAMETERS, is_source, leads_to_kernel, telling_names
from python import Interpreter, Jump
from python_library import Library, record
from python_source import Chunk, cells_of
from python_values import (
    ABSENT,
    Instance,
    Module,
    Table,
    Unknown,
    Value,
    flatten,
    options_of,
    to_text,
    truth,
)
from setup_py import macro_words, prefixed, pytorch_words
from text import HOLE, Mark, Text, join, shell_words
from world import TooLong, World

PROGRAM_OPTIONS = {
    **{"arch": "-arch=", "std": "-std=", "undefine_macro": "-U", "include_path": "-I"},
    "pre_include": "--pre-include=",
}
PROGRAM_SWITCHES = {
    "relocatable_device_code": "-rdc=true",
    "link_time_optimization": "-dlto",
    "device_as_default_execution_space": "-default-device",
}
COMPILER_MODULES = ("/pycuda/compiler.py", "/torch/utils/cpp_extension.py")
# A name is all that tells which unseen function compiles its argument.
COMPILES = re.compile(r"compile|jit|nvrtc|kernel|program|module|inject|cuda_?(src|source)", re.I)
CUDA_CELL = re.compile(r"\s*%%(cuda|cu|writefile +\S+\.cu)\b.*\n")


@dataclass
class Kernel:
    source: Text
    place: Mark
    compiler: str
    words: list[Text]
    before: str = ""
    after: str = ""
    headers: dict[str, Text] = field(default_factory=dict)
    # Why it is taken to be compiled, where that is not seen.
    guess: str = ""

    @cached_property
    def lines(self) -> frozenset[tuple[str, int]]:
        return frozenset(
            (mark.path, mark.line) for mark in {self.place, *self.source.marks} if mark.path
        )

    def instantiate(self, names: Value) -> None:
        for name in flatten(names):
            if HOLE not in name:
                self.after += f"\nconst auto __cudalint_named_{len(self.after)} = {name};"

    def as_json(self) -> dict[str, Any]:
        whole = join([self.before, self.source, self.after])
        return {
            "pieces": pieces_of(whole, self.place),
            "headers": {name: pieces_of(text, self.place) for name, text in self.headers.items()},
            "compiler": self.compiler,
            "flags": flags_json(self.words),
            "guess": self.guess,
        }


def pieces_of(text: Text, place: Mark) -> list[dict[str, Any]]:
    """Text that no file spells stands, with no length, at the end of what precedes it."""
    pieces: list[dict[str, Any]] = []
    last = (text.origin if text.origin.path else place)._replace(length=0)
    is_open = False
    for char, mark in zip(text, text.marks):
        end = last.offset + last.length
        mark = mark if mark.path else last._replace(offset=end, length=0)
        is_plain = mark.length in (0, len(char.encode("utf-8", "replace")))
        is_alike = is_open and is_plain and bool(mark.length) == bool(last.length)
        if is_alike and (mark.path, mark.offset) == (last.path, end):
            pieces[-1]["text"].append(char)
            pieces[-1]["length"] += mark.length
        else:
            where = {"path": mark.path, "offset": mark.offset, "length": mark.length}
            pieces.append({"text": [char], "escapes": dict(mark.escapes), **where})
        last, is_open = mark, is_plain
    return [{**piece, "text": "".join(piece["text"])} for piece in pieces]


class Refused(Exception):
    """The program ends on this GPU."""


class KernelFinder(Interpreter):
    """A method named compile_NAME models that function of PARAMETERS."""

    def __init__(self, path: str, world: World, gpu: str = "") -> None:
        super().__init__(Library(world, os.path.dirname(path)))
        self.path, self.place = path, Mark()
        self.kernels: list[Kernel] = []
        self.uncompiled: list[Kernel] = []
        self.problems: list[str] = []
        # Whether the code that is followed has callers that are not seen.
        self.is_speculative = False
        self.telling: set[str] = set()
        # Where a source is compiled of which nothing is known.
        self.unfollowed: list[Mark] = []
        self.blind: list[Kernel] = []
        # The architecture on which the program is taken to run, if any.
        self.gpu, self.asks_gpu = gpu, False
        # The lines of unreached code from which it starts. Given a GPU, it starts from no others.
        self.starts: set[int] = set()

    def attribute(self, owner: Value, name: str) -> Value:
        """A compiler keeps its model in a project that holds the compiler's own source."""
        is_modelled = isinstance(owner, Module) and owner.path.endswith(COMPILER_MODULES)
        if is_modelled and name.removeprefix("Dynamic") in PARAMETERS:
            return Unknown(name)
        if isinstance(owner, Unknown) and name in GPU_QUERIES:
            self.asks_gpu = True
            if self.gpu:
                return answer_for(owner.name, name, self.gpu)
        return super().attribute(owner, name)

    def run_Assert(self, node: ast.Assert) -> None:
        if self.decide(node.test)[0] is False and self.gpu:
            self.run_Raise(None)

    def run_Raise(self, node: ast.Raise | None) -> None:
        super().run_Raise(node)
        if self.gpu and self.asks_gpu:
            raise Jump("raise") if self.running or self.is_speculative else Refused

    def unseen(self, name: str, given: list[Value], named: Table, node: ast.Call) -> Value:
        last = name.rpartition(".")[2].removeprefix("Dynamic")
        self.place = self.chunk.place(node)
        if last == "ProgramOptions":
            return Instance(named)
        if last in PARAMETERS and (last != "Program" or name.startswith("cuda.")):
            arguments = Table({**dict(zip(PARAMETERS[last].split(), given)), **named})
            return getattr(self, "compile_" + last)(arguments) or Unknown()
        for value in (*given, *named.values()) if COMPILES.search(name) else ():
            for option, _ in options_of(value, self.choices):
                if isinstance(option, Text) and is_source(option):
                    words = [Text("-default-device"), Text(HOLE)]
                    self.add(option, "nvrtc", words, guess=f"it is given to '{last}'")
        return Unknown(name + "()")

    def add(self, source: Value, compiler: str, words: list[Text], **more: Any) -> list[Kernel]:
        if isinstance(source, (list, tuple)):
            source = self.lift(
                lambda *parts: join((to_text(p) for p in parts if p is not ABSENT), "\n"), *source
            )
        added = []
        for option, _ in options_of(source, self.choices):
            if isinstance(option, (list, tuple)):
                added += self.add(option, compiler, words, **more)
            elif to_text(option).replace(HOLE, "").strip() and option is not None:
                added.append(Kernel(to_text(option), self.place, compiler, list(words), **more))
                self.kernels.append(added[-1])
            elif option:
                self.blind.append(
                    Kernel(Text(), self.place, compiler, [*words, Text(HOLE)], **more)
                )
                self.unfollowed += [self.place] * (not self.is_speculative)
        return added

    def package_folders(self, *folders: str) -> list[Text]:
        paths = (f"{top}/{folder}" for top in self.world.site_packages for folder in folders)
        return [Text(word) for path in filter(os.path.isdir, paths) for word in ("-isystem", path)]

    def compile_load_inline(self, given: Table) -> None:
        own = [
            word for flag in flatten(given.get("extra_cuda_cflags")) for word in shell_words(flag)
        ]
        own += prefixed("-I", given.get("extra_include_paths")) + [Text(HOLE)] * ("**" in given)
        headers = "#include <torch/types.h>\n#include <cuda.h>\n#include <cuda_runtime.h>\n"
        self.add(
            given.get("cuda_sources"),
            "nvcc",
            pytorch_words(
                [Text("-DTORCH_EXTENSION_NAME=inline_extension"), *own],
                self.place,
                self.library.pytorch_flags,
            ),
            before="" if truth(given.get("no_implicit_headers")) else headers,
        )

    def compile_RawKernel(self, given: Table) -> None:
        words = [word for flag in flatten(given.get("options")) for word in shell_words(flag)]
        words += self.package_folders("cupy/_core/include") + [Text(HOLE)] * ("**" in given)
        # Jitify supplies the standard headers that NVRTC lacks.
        is_nvcc = given.get("backend") == "nvcc" or truth(given.get("jitify"))
        words += [Text("-ptx")] * bool(is_nvcc)
        words += [Text("-default-device")] * (given.get("backend") != "nvcc")
        for kernel in self.add(given.get("code"), "nvcc" if is_nvcc else "nvrtc", words):
            kernel.instantiate(given.get("name_expressions"))

    compile_RawModule = compile_RawKernel

    def compile_compile_with_cache(self, given: Table) -> None:
        self.compile_RawKernel(Table({**given, "code": given.get("source")}))

    def compile_SourceModule(self, given: Table) -> None:
        words = [
            Text("-cubin"),
            *flatten(given.get("options")),
            *prefixed("-arch=", given.get("arch")),
        ]
        words += prefixed("-I", given.get("include_dirs")) + self.package_folders("pycuda/cuda")
        is_wrapped = truth(given.get("no_extern_c")) is False
        around = {"before": 'extern "C" {\n', "after": "\n}\n"} if is_wrapped else {}
        self.add(given.get("source"), "nvcc", words + [Text(HOLE)] * ("**" in given), **around)

    def compile_Program(self, given: Table) -> Value:
        if given.get("code_type") in ("ptx", "nvvm"):
            return None
        options = given.get("options") or record()
        fields = options.attributes if isinstance(options, Instance) else {"**": options}
        words = macro_words(fields.get("define_macro")) + [Text(HOLE)] * ("**" in fields)
        for key, option in PROGRAM_OPTIONS.items():
            words += prefixed(option, fields.get(key))
        for key, switch in PROGRAM_SWITCHES.items():
            is_on = truth(fields.get(key))
            words += [] if is_on is False else [Text(switch if is_on else HOLE)]
        kernels = self.add(given.get("code"), "nvrtc", words)

        def compile(target: Value = None, name_expressions: Value = (), **_: Value) -> Value:
            for kernel in kernels:
                kernel.instantiate(name_expressions)
            return Unknown()

        return record(compile=compile)

    def compile_nvrtcCreateProgram(self, given: Table) -> None:
        pairs = zip(flatten(given.get("names")), flatten(given.get("headers")))
        headers = {name: text for name, text in pairs if name and text and HOLE not in name}
        self.uncompiled = self.add(given.get("src"), "nvrtc", [Text(HOLE)], headers=headers)

    def compile_nvrtcCompileProgram(self, given: Table) -> None:
        """The program goes through helpers that check errors, so the last one is taken."""
        for kernel in self.uncompiled:
            kernel.words = list(flatten(given.get("options")))

    def read(self) -> None:
        content = self.world.bytes_of(self.path) or b""
        is_notebook = self.path.endswith(".ipynb")
        scope, trees = self.new_module(self.path, "__main__"), []
        for chunk in (
            cells_of(self.path, content) if is_notebook else [Chunk.of_file(self.path, content)]
        ):
            if magic := is_notebook and CUDA_CELL.match(chunk.chars):
                self.add(chunk.text(magic.end()), "nvcc", [Text(HOLE)])
                continue
            try:
                tree = chunk.parse()
            except (SyntaxError, ValueError) as error:
                if "__global__" in chunk.chars and not chunk.chars.lstrip().startswith("%%"):
                    self.problems.append(
                        f"{'a cell' if is_notebook else 'it'} is not valid Python "
                        f"3.{sys.version_info.minor}: {error}; CUDALINT_PYTHON can name a newer one"
                    )
                continue
            self.run_chunk(chunk, tree, scope)
            trees.append(tree)
        if not self.gpu:
            self.telling = telling_names(trees)
        self.is_speculative = True
        while self.run_one_unreached():
            pass

    def starts_at(self, nodes: list[Any]) -> bool:
        if not self.gpu and any(leads_to_kernel(node, self.telling) for node in nodes):
            self.starts.add(nodes[0].lineno)
        return nodes[0].lineno in self.starts

    def run_one_unreached(self) -> bool:
        """Other files call the functions that this one does not, and take the other branches."""
        # A caller tends to come after what it calls, and knows more.
        for function in reversed(self.functions):
            if function.chunk.path == self.path and function.node not in self.entered:
                self.entered.add(function.node)
                if not self.starts_at([function.node]):
                    continue
                if function.owner and "classmethod" not in function.decorators:
                    function = replace(function, owner=self.construct(function.owner, [], Table()))
                self.enter(function, [], Table())
                return True
        for first, (block, scope, chunk) in self.skipped.items():
            if chunk.path == self.path and first not in self.entered:
                self.entered.add(first)
                if not self.starts_at(block):
                    continue
                with self.inside(scope, chunk), suppress(Jump):
                    self.run(block)
                return True
        return False


def users_of(path: str, world: World) -> list[str]:
    """The project's files that may import this one and compile its strings."""
    folder, name = os.path.split(path.removesuffix(".py"))
    name = os.path.basename(folder) if name == "__init__" else name
    wanted = re.compile(rf"(import|from) [^\n]*\b{re.escape(name)}\b".encode())
    found = []
    for top, folders, names in os.walk(world.root):
        folders[:] = sorted(f for f in folders if f[0] != "." and not f.endswith("-packages"))
        for other in sorted(f"{top}/{each}" for each in names if each.endswith((".py", ".ipynb"))):
            if other != path and wanted.search(world.bytes_of(other) or b""):
                found.append(other)
    return found


def narrow_to_gpus(finder: KernelFinder) -> None:
    """States the targets of each kernel that the program compiles only from some GPU on."""
    world = finder.world
    archs = [arch for arch in world.archs if arch.isdigit()]
    left = [k for k in finder.kernels if not any("arch" in w and HOLE not in w for w in k.words)]
    for index, oldest in enumerate(archs):
        if not left:
            return
        run = KernelFinder(finder.path, world, oldest)
        run.starts = finder.starts
        with suppress(Refused):
            run.read()
        reached = {kernel.lines for kernel in run.kernels}
        # One that the oldest GPU compiles states no targets.
        flags = [f"-gencode=arch=compute_{a},code=sm_{a}" for a in archs[index:]] if index else []
        for kernel in left:
            if kernel.lines in reached:
                kernel.words += (Text(flag, kernel.place) for flag in flags)
        left = [kernel for kernel in left if kernel.lines not in reached]


def follow(path: str, world: World) -> KernelFinder:
    world.steps = 0
    finder = KernelFinder(path, world)
    try:
        finder.read()
        if finder.asks_gpu:
            narrow_to_gpus(finder)
    except (TooLong, RecursionError) as error:
        finder.problems.append(f"{error}, so a kernel may be missed")
    return finder


def left_over(finder: KernelFinder) -> list[Text]:
    """The whole sources in the file's variables that no known kernel has."""
    compiled = {mark for kernel in finder.kernels for mark in kernel.source.marks}
    names = finder.scope_of(finder.modules[finder.path]).names
    values = [[*value.values()] if isinstance(value, dict) else value for value in names.values()]
    return [
        text
        for text in flatten(values)
        if text.origin.path == finder.path and is_source(text) and compiled.isdisjoint(text.marks)
    ]


def read(path: str, world: World) -> dict[str, Any]:
    finder = follow(path, world)
    kernels = finder.kernels
    for user in users_of(path, world) if left_over(finder) else ():
        with suppress(ValueError, LookupError):
            other = follow(user, world)
            kernels += other.kernels
            finder.blind += other.blind
    guess = "text that was not followed is compiled"
    for blind in finder.blind[:1]:
        kernels += [replace(blind, source=text, guess=guess) for text in left_over(finder)]
    own = [
        k for k in kernels if k.place.path == path or any(m.path == path for m in k.source.marks)
    ]
    distinct = {(k.source, k.source.origin, k.compiler, k.after, *k.words): k for k in own}
    unfollowed = sorted({mark.offset for mark in finder.unfollowed if mark.path == path})
    return {
        "kernels": [k.as_json() for k in sorted(distinct.values(), key=lambda k: k.place.offset)],
        "unfollowed": unfollowed,
        "problems": finder.problems,
    }
