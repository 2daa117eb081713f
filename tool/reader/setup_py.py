"""The extensions of a setup.py or a pyproject.toml, as compile commands."""

from __future__ import annotations

import ast
import importlib
import os
import re
import site
import sys

from builds import Build, Command
from python import Interpreter
from python_library import Library
from python_source import Chunk
from python_values import (
    ABSENT,
    Either,
    Instance,
    Items,
    Table,
    Unknown,
    Value,
    flatten,
    options_of,
    to_text,
)
from text import HOLE, MAYBE, Mark, Text, join
from world import World

import cmake

PARAMETERS = ("name", "sources", "include_dirs", "define_macros", "undef_macros")
EXTENSION = re.compile(
    r"(setuptools|distutils|Cython)\.(\w+\.)?Extension|(torch\..*)?(CUDA|Cpp)Extension"
    r"|pybind11\..*Extension"
)


def pytorch_words(own: list[Text], place: Mark, common: Value) -> list[Text]:
    """A command's words with those that torch.utils.cpp_extension adds."""
    added = [Text("-DTORCH_API_INCLUDE_EXTENSION_H"), *flatten(common)]
    if not any(word.startswith(("-std", "--std")) for word in own):
        added.append(Text("-std=c++17"))
    # No line, as they are not written there.
    return [*(Text(word, place._replace(line=-1, doubt=word.doubt)) for word in added), *own]


def macro_words(macros: Value, doubt: int = 0) -> list[Text]:
    if isinstance(macros, Either):
        return [word for option, _ in macros.options for word in macro_words(option, MAYBE)]
    if isinstance(macros, tuple) and len(macros) == 2 and isinstance(macros[0], str):
        name = join(["-D", macros[0]]).doubted(doubt)
        return [join([name, "=", value]) for value in flatten(macros[1])] or [name]
    if isinstance(macros, (list, tuple)):
        return [word for macro in macros for word in macro_words(macro, doubt)]
    return [] if macros is None or macros is ABSENT else [join(["-D", to_text(macros)])]


def prefixed(option: str, values: Value) -> list[Text]:
    return [join([option, value]) for value in flatten(values)]


def commands_of(
    fields: Table, folder: str, torch: Mark | None = None, torch_flags: Value = None
) -> list[Command]:
    """`torch` is where the extension is made, if it is PyTorch's."""
    sources = [os.path.join(folder, s) for s in flatten(fields.get("sources")) if HOLE not in s]
    commands = []
    for is_nvcc in (True, False):
        words = prefixed("-I", fields.get("include_dirs"))
        words += macro_words(fields.get("define_macros")) + prefixed(
            "-U", fields.get("undef_macros")
        )
        options = options_of(fields.get("extra_compile_args"))
        for extra, _ in options:
            if isinstance(extra, dict):
                extra = extra.get("nvcc") if is_nvcc else extra.get("cxx", extra.get("gcc"))
            words += flatten(extra, MAYBE * (len(options) > 1))
        if torch:
            name = to_text(fields.get("name")).rpartition(".")[2].replace(HOLE, "extension")
            words.append(Text("-DTORCH_EXTENSION_NAME=" + name, torch._replace(line=-1)))
            words = pytorch_words(words, torch, torch_flags if is_nvcc else ())
        own = [os.path.normpath(s) for s in sources if s.endswith((".cu", ".cuh")) == is_nvcc]
        # Only code of the project's own makes setuptools call nvcc.
        is_whole = "**" not in fields and (bool(torch) or not is_nvcc)
        commands.append(Command(own, folder, is_nvcc, words, is_whole))
    return commands


class SetupScript(Interpreter):
    def __init__(self, library: Library) -> None:
        super().__init__(library)
        self.extensions: list[tuple[Table, Mark | None]] = []
        self.has_own_builder = False

    def unseen(self, name: str, given: list[Value], named: Table, node: ast.Call) -> Value:
        if name.endswith("setup") and isinstance(classes := named.get("cmdclass"), dict):
            builder = classes.get("build_ext")
            self.has_own_builder = isinstance(builder, Instance) and any(
                method.startswith(("build_ext", "run")) for method in builder.attributes
            )
        if not EXTENSION.fullmatch(name):
            return Unknown(name + "()")
        fields = self.fresh(Table({key: self.fresh(Items()) for key in PARAMETERS[2:]}))
        fields.update({**dict(zip(PARAMETERS, given)), **named})
        is_torch = name.endswith(("CUDAExtension", "CppExtension"))
        self.extensions.append((fields, self.chunk.place(node) if is_torch else None))
        return Instance(fields)

    def read(self, path: str) -> Build:
        chunk = Chunk.of_file(path, self.world.bytes_of(path) or b"")
        self.run_chunk(chunk, chunk.parse(), self.new_module(path, "__main__"))
        archs = list(flatten(self.library.environment.get("TORCH_CUDA_ARCH_LIST")))
        build = Build([Command([], self.library.folder, True, [], arch_list=join(archs, ";"))])
        for fields, torch in self.extensions:
            for command in commands_of(
                fields, self.library.folder, torch, self.library.pytorch_flags
            ):
                command.is_whole &= not self.has_own_builder and self.library.knows_environment
                if torch and not any("arch" in word for word in command.words if word[:2] != "-I"):
                    command.arch_list = join(archs, ";")
                build.commands.append(command)
        return build


def read(path: str, world: World) -> Build:
    """In this environment, and then, for the sources that it leaves out, in any."""
    build = Build()
    for knows_environment in (True, False):
        world.steps = 0
        library = Library(world, os.path.dirname(path), knows_environment)
        build.add_unlisted(SetupScript(library).read(path))
    return build


def parse_toml(source: str) -> Value:
    if sys.version_info >= (3, 11):
        return importlib.import_module("tomllib").loads(source)
    # The reader starts without these folders, whose .pth files can run a project's code.
    sys.path += site.getsitepackages([os.path.dirname(os.path.dirname(sys.executable))])
    try:
        return importlib.import_module("tomli").loads(source)
    except ImportError:
        raise ValueError("TOML needs Python 3.11 or newer, or the package tomli") from None


def read_pyproject(path: str, world: World) -> Build:
    source, folder = world.text_of(path) or "", os.path.dirname(path)

    def located(value: Value) -> Value:
        if isinstance(value, dict):
            return Table({key.replace("-", "_"): located(item) for key, item in value.items()})
        if isinstance(value, list):
            return tuple(map(located, value))
        text = {True: "ON", False: "OFF"}[value] if isinstance(value, bool) else str(value)
        return Text(text, Mark(path, source.count("\n", 0, max(source.find(text), 0)) + 1))

    tools = located(parse_toml(source).get("tool", {}))
    settings = tools.get("scikit_build", {}).get("cmake")
    if settings is None:
        modules = tools.get("setuptools", {}).get("ext_modules", ())
        return Build([command for fields in modules for command in commands_of(fields, folder)])
    defined = {
        "SKBUILD": Text("2"),
        "CMAKE_BUILD_TYPE": settings.get("build_type", Text("Release")),
    }
    for name, value in settings.get("define", {}).items():
        if isinstance(value, dict):
            value = world.getenv(value.get("env", "")) or value.get("default")
        if value is not None:
            defined[name] = join(flatten(value), ";")
    for word in settings.get("args", ()):
        if found := re.match(r"-D(\w+)(:\w+)?=", word):
            defined[found[1]] = word.cut(found.end())
    lists = os.path.normpath(
        os.path.join(folder, settings.get("source_dir", "."), "CMakeLists.txt")
    )
    return cmake.read(lists, world, defined)
