"""The CUDA files of a folder or a compilation database, for comparisons with nvcc."""

import argparse
import json
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

# The flags that choose targets and outputs, which the scripts set themselves.
DROPPED_WITH_VALUE = re.compile(
    r"-o|-M[FT]|-gencode|--generate-code|-arch|--gpu-architecture|-code|--gpu-code"
    r"|--dependency-output"
)
DROPPED = re.compile(
    rf"-c|-dc|-MM?D|--generate-dependencies-with-compile|({DROPPED_WITH_VALUE.pattern})=.*"
)


@dataclass(frozen=True)
class Source:
    path: Path
    directory: Path
    flags: tuple[str, ...]

    def nvcc(self, arch: str, output: str = "/dev/null") -> list[str]:
        return ["nvcc", *self.flags, "-cubin", f"-arch={arch}", "-o", output, str(self.path)]


def parse_arguments(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """Adds the options that every script has. nvcc's flags follow `--`."""
    parser.add_argument("paths", nargs="*", type=Path, help=".cu files, or folders of them")
    parser.add_argument("-p", dest="database", type=Path, help="a compile_commands.json")
    parser.add_argument("--sample", type=int, help="take this many files, evenly spaced by name")
    parser.add_argument("--cudalint", default="cudalint", help="the program to run")
    parser.add_argument("-j", "--jobs", type=int, default=2)
    parser.add_argument(
        "--arch",
        type=lambda text: [f"sm_{name.removeprefix('sm_')}" for name in text.split(",")],
        help="as in 75,80,90a (default: every plain one that nvcc has)",
    )
    words = sys.argv[1:]
    end = words.index("--") if "--" in words else len(words)
    arguments = parser.parse_args(words[:end])
    arguments.flags = words[end + 1 :]
    return arguments


def read_database(database: Path, suffixes: tuple[str, ...]) -> list[Source]:
    sources = {}
    for entry in json.loads(database.read_text(encoding="utf-8-sig")):
        directory = Path(entry["directory"])
        path = (directory / entry["file"]).resolve()
        words = iter((entry.get("arguments") or shlex.split(entry["command"]))[1:])
        flags = []
        for word in words:
            if DROPPED_WITH_VALUE.fullmatch(word):
                next(words, None)
            elif not DROPPED.fullmatch(word) and (directory / word).resolve() != path:
                flags.append(word)
        if path.suffix in suffixes:
            sources[path] = Source(path, directory, tuple(flags))
    return list(sources.values())


def find_sources(
    arguments: argparse.Namespace, suffixes: tuple[str, ...] = (".cu",)
) -> list[Source]:
    roots = [path.resolve() for path in arguments.paths]
    if arguments.database:
        found = [
            Source(source.path, source.directory, (*source.flags, *arguments.flags))
            for source in read_database(arguments.database, suffixes)
            if not roots or any(source.path.is_relative_to(root) for root in roots)
        ]
    else:
        paths = [p for root in roots for p in (root.rglob("*") if root.is_dir() else [root])]
        found = [
            Source(path, Path.cwd(), tuple(arguments.flags))
            for path in paths
            if path.suffix in suffixes or path in roots
        ]
    if not found:
        sys.exit("no .cu file was found")
    found.sort(key=lambda source: source.path)
    count = min(arguments.sample or len(found), len(found))
    return [found[index * len(found) // count] for index in range(count)]


def plain_archs() -> list[str]:
    listed = subprocess.check_output(["nvcc", "--list-gpu-code"], text=True).split()
    return sorted(listed, key=lambda name: int(name.removeprefix("sm_")))


def write_database(sources: list[Source], folder: Path) -> Path:
    """Gives cudalint the very flags that nvcc gets."""
    entries = [
        {
            "directory": str(source.directory),
            "file": str(source.path),
            "arguments": ["nvcc", *source.flags, "-c", str(source.path)],
        }
        for source in sources
    ]
    database = folder / "compile_commands.json"
    database.write_text(json.dumps(entries))
    return database
