"""Reads a build file, or the kernels in a Python file, and runs nothing of the project's.

    python3 -I -S FOLDER REQUEST.json

It prints JSON for tool/project/Reader.cpp, and needs the standard library alone.
"""

import importlib
import json
import os
import resource
import sys
import warnings
from collections.abc import Callable
from typing import Any

from world import TooLong, World

MAX_MEMORY = 2 << 30
READERS = {
    "CMakeLists.txt": ("cmake", "read"),
    "setup.py": ("setup_py", "read"),
    "pyproject.toml": ("setup_py", "read_pyproject"),
}


def answer(job: str, path: str, world: World) -> Any:
    if job == "kernels":
        return importlib.import_module("kernels").read(path, world)
    module, function = READERS.get(os.path.basename(path), ("make", "read"))
    build = getattr(importlib.import_module(module), function)(path, world)
    commands = [command.as_json() for command in build.commands]
    return {"commands": commands, "generated": build.generated}


def watch(*functions: str) -> set[str]:
    """The paths that these of `os` will be given. An answer holds while they stay as they are."""
    paths: set[str] = set()

    def noting(real: Callable[..., Any]) -> Callable[..., Any]:
        def call(path: Any, **more: Any) -> Any:
            paths.add(str(path))
            return real(path, **more)

        return call

    for name in functions:
        setattr(os, name, noting(getattr(os, name)))
    return paths


def main() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY if most < 0 else most, most))
    sys.setrecursionlimit(3000)
    warnings.simplefilter("ignore")
    with open(sys.argv[1], "rb") as file:
        request = json.load(file)
    job, path, world = request.pop("job"), request.pop("path"), World(**request)
    paths, listed = watch("stat", "lstat"), watch("scandir", "listdir")
    try:
        found = answer(job, path, world)
    except (SyntaxError, ValueError, TooLong) as error:
        sys.exit(str(error))
    inputs = {"paths": paths, "listed": listed, "read": world.read, "variables": world.variables}
    found.update({kind: sorted(names) for kind, names in inputs.items()})
    sys.stdout.buffer.write(json.dumps(found, ensure_ascii=False).encode("utf-8", "replace"))


main()
