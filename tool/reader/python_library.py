"""Models of the built-ins, and of the libraries with which builds and kernels are put together.

A model only computes, or looks at files. One that raises gives an unknown value.
"""

from __future__ import annotations

import glob
import os
import re
import shlex
import sys
from collections.abc import Callable
from typing import Any

import python_strings as strings
import shell
from python_source import Chunk
from python_values import (
    FilePath,
    Instance,
    Items,
    Module,
    Release,
    Table,
    Unknown,
    Value,
    is_known,
    to_text,
    truth,
)
from text import HOLE, Text, as_text, join
from world import World

MAX_ROUNDS = 512
PYTORCH_FLAGS = (
    "-D__CUDA_NO_HALF_OPERATORS__",
    "-D__CUDA_NO_HALF_CONVERSIONS__",
    "-D__CUDA_NO_BFLOAT16_CONVERSIONS__",
    "-D__CUDA_NO_HALF2_OPERATORS__",
    "--expt-relaxed-constexpr",
)
Model = Callable[..., Value]
TYPES: dict[str, type] = {"str": Text, "list": Items, "dict": Table, "tuple": tuple, "int": int}


def own(value: Value) -> Value:
    """What a model returns, in the reader's types."""
    if type(value) is str:
        return Text(value)
    if type(value) in (list, tuple, set, range):
        return (tuple if type(value) is tuple else Items)(map(own, value))
    if type(value) is dict:
        return Table({key: own(item) for key, item in value.items()})
    return value


def record(**attributes: Value) -> Instance:
    return Instance(own(attributes))


def strict(function: Model) -> Model:
    """It is called with known values only."""
    return lambda *given, **named: (
        function(*given, **named) if is_known([*given, *named.values()]) else Unknown()
    )


def release(text: Value) -> Release:
    numbers = re.findall(r"\d+", re.findall(r"^[\d.]+", to_text(text))[0])
    return Release(([*map(int, numbers)] + [0, 0])[:3])


def counted(*bounds: int) -> Value:
    return range(*bounds) if len(range(*bounds)) <= MAX_ROUNDS else Unknown()


def verdict(values: list[Value], decisive: bool) -> Value:
    truths = set(map(truth, values))
    return decisive if decisive in truths else Unknown() if None in truths else not decisive


def is_instance(value: Value, kinds: Value) -> Value:
    wanted = tuple(TYPES[kind.name] for kind in (kinds if isinstance(kinds, tuple) else [kinds]))
    return Unknown() if isinstance(value, Unknown) else isinstance(value, wanted)


def template(text: Value, *_: Value, **__: Value) -> Value:
    def filler(fill: Callable[[Text, Value], strings.Filling]) -> Model:
        return lambda *given, **named: Fill(fill(text, strings.named_values([*given], named)))

    dollars = filler(strings.dollars)
    return record(substitute=dollars, safe_substitute=dollars, render=filler(strings.jinja))


def partial_call(callee: Value, *given: Value, **named: Value) -> Value:
    return record(__partial__=(callee, given, Table(named)))


class Fill(tuple[Any, ...]):
    """A Filling that a model leaves to the interpreter, which knows the options that can occur."""


class Library:
    def __init__(self, world: World, folder: str, knows_environment: bool = True) -> None:
        self.world, self.folder, self.knows_environment = world, folder, knows_environment
        # What the program itself has put there.
        self.environment = Table()
        extension = "torch.utils.cpp_extension."
        self.constants: dict[str, Value] = {
            "os.name": "posix",
            "os.sep": "/",
            "os.path.sep": "/",
            **dict.fromkeys(("os.pardir", "os.path.pardir"), ".."),
            **dict.fromkeys(("os.curdir", "os.path.curdir"), "."),
            "sys.platform": "linux",
            "sys.version_info": Release(sys.version_info[:3]),
            "torch.version.cuda": world.cuda_release,
            "torch.version.hip": None,
            "torch.__version__": self.pytorch_version(),
            extension + "CUDA_HOME": world.cuda_root,
            extension + "ROCM_HOME": None,
            extension + "IS_HIP_EXTENSION": False,
            extension + "IS_WINDOWS": False,
            extension + "COMMON_NVCC_FLAGS": Items(map(Text, PYTORCH_FLAGS)),
            **{f"re.{name}": int(flag) for name, flag in re.RegexFlag.__members__.items()},
        }
        self.models: dict[str, Model] = {
            **{f.__name__: strict(f) for f in (int, float, abs, min, max, sum, round, sorted)},
            **dict.fromkeys(("list", "set", "frozenset"), lambda items=(): [*items]),
            **dict.fromkeys(("str", "bytes", "str.encode", "os.fspath"), self.to_string),
            **dict.fromkeys(("copy.copy", "copy.deepcopy"), lambda value: type(value)(value)),
            **dict.fromkeys(("textwrap.dedent", "inspect.cleandoc"), strings.dedent),
            **dict.fromkeys(("open", "io.open", "codecs.open"), self.open),
            **dict.fromkeys(("os.getenv", "os.environ.get"), self.getenv),
            **dict.fromkeys(("subprocess.check_output", "subprocess.getoutput"), self.output),
            **dict.fromkeys(("types.SimpleNamespace", "argparse.Namespace"), record),
            **dict.fromkeys(("string.Template", "jinja2.Template"), template),
            **dict.fromkeys(("glob.glob", "glob.iglob"), strict(self.glob)),
            **dict.fromkeys(("os.path.abspath", "os.path.realpath"), self.absolute),
            **{
                name: strict(release)
                for name in (
                    *("packaging.version.parse", "packaging.version.Version"),
                    *("pkg_resources.parse_version", "distutils.version.LooseVersion"),
                    "pkg_resources.packaging.version.parse",
                )
            },
            **{
                f"os.path.{name}": strict(getattr(os.path, name))
                for name in ("dirname", "basename", "splitext", "split", "normpath", "isabs")
            },
            **{f"os.path.{name}": self.asking(name) for name in ("exists", "isdir", "isfile")},
            **{f"re.{name}": strict(getattr(re, name)) for name in ("search", "match", "findall")},
            "re.sub": strings.substitute,
            "len": strict(len),
            "bool": lambda value: verdict([value], True),
            "any": lambda values: verdict(values, True),
            "all": lambda values: verdict(values, False),
            "tuple": lambda items=(): tuple(items),
            "dict": lambda pairs=(), **named: {**dict(pairs), **named},
            "range": strict(counted),
            "zip": lambda *lists, **_: [*zip(*lists)],
            "enumerate": lambda items, start=0: [*enumerate(items, start)],
            "reversed": lambda items: [*reversed(items)],
            "isinstance": is_instance,
            "functools.partial": partial_call,
            "print": lambda *_, **__: None,
            "shlex.split": strict(shlex.split),
            "shlex.quote": lambda word: word,
            "shutil.which": lambda name: world.nvcc if name == "nvcc" else Unknown(),
            "subprocess.run": lambda *given, **_: record(
                stdout=(text := self.output(*given)), returncode=0 if is_known(text) else text
            ),
            "os.environ.setdefault": lambda name, value: self.environment.setdefault(
                name, self.getenv(name, value)
            ),
            "os.getcwd": lambda: folder,
            "os.listdir": strict(lambda path=".": sorted(os.listdir(self.absolute(path)))),
            "os.walk": strict(self.walk),
            "os.path.join": lambda *parts: to_text(parts[-1]).derive(
                os.path.join(*map(to_text, parts))
            ),
            "os.path.relpath": strict(
                lambda path, start=".": os.path.relpath(self.absolute(path), self.absolute(start))
            ),
            "pathlib.Path": lambda *parts: FilePath(os.path.join(".", *map(to_text, parts))),
            "pathlib.Path.cwd": lambda: FilePath(folder),
            "platform.system": lambda: "Linux",
            "platform.machine": lambda: os.uname().machine,
            "importlib.util.spec_from_file_location": lambda _, path: Module(self.absolute(path)),
            "importlib.util.module_from_spec": lambda module: module,
            # Only a machine that has a GPU builds the CUDA sources.
            "torch.cuda.is_available": lambda: True,
        }

    @property
    def pytorch_flags(self) -> Value:
        """As the program has left them."""
        return self.constants["torch.utils.cpp_extension.COMMON_NVCC_FLAGS"]

    def pytorch_version(self) -> Value:
        for packages in self.world.site_packages:
            for path in glob.glob(glob.escape(packages) + "/torch-*.dist-info"):
                return os.path.basename(path).split("-")[1].removesuffix(".dist")
        return Unknown()

    @staticmethod
    def to_string(value: Value = "", *_: Value, **__: Value) -> Value:
        return value if isinstance(value, Unknown) else to_text(value)

    def getenv(self, name: str, default: Value = None) -> Value:
        if name in self.environment:
            return self.environment[name]
        found = self.world.getenv(name) if self.knows_environment else Unknown()
        return default if found is None else found

    def absolute(self, path: Value) -> Text:
        text = to_text(path)
        start = "" if text.startswith(HOLE) else self.folder
        return text.derive(os.path.normpath(os.path.join(start, text)))

    def asking(self, question: str) -> Model:
        return strict(lambda path: getattr(os.path, question)(self.absolute(path)))

    def glob(self, pattern: str, recursive: bool = False) -> list[str]:
        start = "" if pattern.startswith("/") else self.folder + "/"
        whole = glob.escape(start) + (pattern if recursive else pattern.replace("**", "*"))
        return [path[len(start) :] for path in self.world.glob(whole)]

    def walk(self, top: str) -> Value:
        start = self.absolute(top)
        if not start.startswith(self.world.root):
            return Unknown()
        return [(top + path[len(start) :], *names) for path, *names in os.walk(start)]

    def output(self, command: Value, **_: Value) -> Value:
        words = to_text(command) if isinstance(command, str) else shlex.join(map(to_text, command))
        return shell.output_of(words, self.world) or Unknown()

    def read(self, path: Value) -> Value:
        content = self.world.bytes_of(real := os.path.realpath(self.absolute(path)))
        # A script that names a file by a relative path is run from its folder, or from the top.
        if content is None and not to_text(path).startswith("/"):
            content = self.world.bytes_of(real := os.path.realpath(f"{self.world.root}/{path}"))
        if content is None or len(content) > strings.MAX_TEXT:
            return Unknown()
        return Chunk.of_file(real, content).text()

    def open(self, path: Value, mode: Value = "r", *_: Value, **__: Value) -> Value:
        if "r" not in mode:
            return Unknown("file")
        return record(
            read=lambda: self.read(path), readlines=lambda: self.read(path).matches(r".*\n|.+")
        )

    def member(self, value: Value, name: str) -> Value:
        """An attribute of a value of the libraries'."""
        if isinstance(value, FilePath):
            return self.path_member(value, name)
        if isinstance(value, Text):
            if name in ("format", "format_map"):
                return lambda *given, **named: Fill(
                    strings.braces(value, [*given], named if name == "format" else given[0])
                )
            if name == "join":
                return lambda items: Fill(
                    ([*items], lambda *chosen: strings.call_method(value, name, *chosen))
                )
            return lambda *given, **named: strings.call_method(value, name, *given, **named)
        if isinstance(value, Release):
            return {"major": value[0], "minor": value[1], "release": tuple(value)}[name]
        if isinstance(value, re.Match) and name in ("group", "groups"):
            return getattr(value, name)
        if isinstance(value, Table):
            if name in ("items", "keys", "values"):
                return lambda: [*getattr(value, name)()]
            return {"get": strict(value.get), "copy": lambda: Table(value)}[name]
        return {"index": strict(value.index), "copy": lambda: Items(value)}[name]

    def path_member(self, path: FilePath, name: str) -> Value:
        def found(pattern: str) -> list[FilePath]:
            return [*map(FilePath, self.glob(glob.escape(path) + pattern, recursive=True))]

        base = os.path.basename(path)
        parents = [FilePath(os.path.normpath(path + "/.." * up)) for up in range(1, 9)]
        members: dict[str, Value] = {
            "parent": parents[0],
            "parents": parents,
            "name": base,
            "stem": os.path.splitext(base)[0],
            "suffix": os.path.splitext(base)[1],
            **dict.fromkeys(("resolve", "absolute"), lambda **_: FilePath(self.absolute(path))),
            **dict.fromkeys(("read_text", "read_bytes"), lambda *_, **__: self.read(path)),
            "open": lambda *given, **named: self.open(path, *given, **named),
            "as_posix": lambda: as_text(path),
            "exists": lambda: self.asking("exists")(path),
            "is_dir": lambda: self.asking("isdir")(path),
            "is_file": lambda: self.asking("isfile")(path),
            "glob": lambda pattern: found("/" + pattern),
            "rglob": lambda pattern: found("/**/" + pattern),
            "iterdir": lambda: found("/*"),
            "joinpath": lambda *parts: FilePath(os.path.join(path, *map(to_text, parts))),
            "with_name": lambda new: FilePath(os.path.join(parents[0], new)),
            "with_suffix": lambda new: FilePath(os.path.splitext(path)[0] + new),
            "relative_to": lambda start: FilePath(self.models["os.path.relpath"](path, start)),
        }
        return members[name]


def operate(sign: str, left: Value, right: Value) -> Value:
    """A binary operator, by the name of its node."""
    if sign == "Div" and isinstance(left, FilePath):
        return FilePath(os.path.join(left, to_text(right)))
    if sign == "Mod" and isinstance(left, Text):
        return Fill(strings.percent(left, right))
    if sign == "Add" and (isinstance(left, Text) or isinstance(right, Text)):
        return join([to_text(left), to_text(right)])
    if sign == "Add" and (isinstance(left, (list, tuple)) or isinstance(right, (list, tuple))):
        sides = [side if isinstance(side, (list, tuple)) else [side] for side in (left, right)]
        return (tuple if isinstance(left, tuple) else Items)([*sides[0], *sides[1]])
    if sign == "Mult" and isinstance(left, (Text, Items)):
        repeated = [left] * right if len(left) * right < strings.MAX_TEXT >> 4 else None
        return join(repeated) if isinstance(left, Text) else sum(repeated, [])  # type: ignore[arg-type]
    if sign == "BitOr" and isinstance(left, Table):
        return Table({**left, **right})
    if not all(isinstance(side, (int, float)) and abs(side) < 1 << 64 for side in (left, right)):
        return Unknown()
    if sign in ("Pow", "LShift") and right > 64:
        return Unknown()
    name = {"Mult": "mul", "Div": "truediv"}.get(sign, sign.lower().removeprefix("bit"))
    kind = float if float in (type(left), type(right)) else int
    return getattr(kind(left), f"__{name}__")(right)
