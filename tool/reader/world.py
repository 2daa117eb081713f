"""What a reader may know of the machine: the toolkit, and the text of files."""

from __future__ import annotations

import glob
import os
from dataclasses import dataclass, field

MAX_FILE_BYTES = 64 << 20
# Commands, lines or expressions, for one reading.
MAX_STEPS = 2_000_000
MAX_CALL_DEPTH = 40


class TooLong(Exception):
    def __str__(self) -> str:
        return f"following it takes more than {MAX_STEPS} steps"


@dataclass
class World:
    root: str
    cuda_root: str
    # "13.0.0": the toolkit's patch level is not known.
    cuda_version: str
    archs: list[str]
    site_packages: list[str]
    # For a file that has unsaved text, where that text is.
    buffers: dict[str, str] = field(default_factory=dict)
    steps: int = 0
    # The files and the environment variables that were asked for.
    read: set[str] = field(default_factory=set)
    variables: set[str] = field(default_factory=set)

    @property
    def cuda_release(self) -> str:
        return self.cuda_version.rpartition(".")[0]

    @property
    def nvcc(self) -> str:
        return self.cuda_root + "/bin/nvcc"

    def step(self) -> None:
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise TooLong

    def getenv(self, name: str) -> str | None:
        self.variables.add(name)
        return os.environ.get(name)

    def glob(self, pattern: str) -> list[str]:
        """`**` stays in the project, and follows no link: a system's folders have no end."""
        start, is_deep, rest = pattern.partition("/**/")
        if not is_deep:
            return (
                self.glob(pattern + "/*") if pattern.endswith("/**") else sorted(glob.glob(pattern))
            )
        found = set()
        for base in glob.glob(start):
            is_inside = (os.path.abspath(base) + "/").startswith(self.root.rstrip("/") + "/")
            for top, folders, _ in os.walk(base) if is_inside else ():
                folders[:] = [folder for folder in folders if folder[0] != "."]
                found.update(self.glob(f"{glob.escape(top)}/{rest}"))
        return sorted(found)

    def bytes_of(self, path: str) -> bytes | None:
        asked = str(path)
        path = self.buffers.get(os.path.realpath(path), path) if self.buffers else path
        # A pipe or a device could block, or never end.
        if not os.path.isfile(path) or not os.access(path, os.R_OK):
            return None
        self.read.add(asked)
        size = os.path.getsize(path)
        if size > MAX_FILE_BYTES:
            return None
        # Files of /proc claim to be empty, and can block.
        if size == 0:
            return b""
        with open(path, "rb") as file:
            return file.read()

    def text_of(self, path: str) -> str | None:
        content = self.bytes_of(path)
        if content is None:
            return None
        return content.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")
