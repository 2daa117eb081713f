"""What the readers of build files find: compile commands, and generated headers."""

from __future__ import annotations

import os
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from text import GUESS, HOLE, MAYBE, UNKNOWN, Text, join

SOURCE_SUFFIXES = (".cu", ".cpp", ".cc", ".cxx", ".c")
# Stands for the build folder, which does not exist.
BUILD_FOLDER = "/cudalint-build-folder"
# These come apart from their value, and must share its fate.
TAKE_VALUE = {
    *("-D", "-U", "-I", "-isystem", "-include", "--pre-include", "--include-path", "-x", "-o"),
    *("-std", "--std", "-rdc", "--default-stream", "-ccbin", "--compiler-bindir", "-MF", "-MT"),
    *("-arch", "--gpu-architecture", "-code", "--gpu-code", "-gencode", "--generate-code"),
    *("-Xcompiler", "--compiler-options", "-Xptxas", "-Xcudafe", "-Xlinker", "-Xfatbin"),
}


@dataclass
class Command:
    sources: list[str]
    directory: str
    is_nvcc: bool
    words: list[Text]
    # False if something that was not followed may add flags.
    is_whole: bool = True
    # As in TORCH_CUDA_ARCH_LIST.
    arch_list: Text = field(default_factory=Text)

    def as_json(self) -> dict[str, Any]:
        return {
            "sources": [os.path.realpath(os.path.join(self.directory, s)) for s in self.sources],
            "directory": self.directory,
            "nvcc": self.is_nvcc,
            "whole": self.is_whole,
            "flags": flags_json(self.words),
            "archs": flags_json([self.arch_list] if self.arch_list else []),
        }


@dataclass
class Build:
    commands: list[Command] = field(default_factory=list)
    # By their paths, which lie in BUILD_FOLDER or beside the sources.
    generated: dict[str, str] = field(default_factory=dict)

    def add_unlisted(self, other: Build) -> None:
        """Takes the commands of another configuration for the sources that have none."""
        listed = {source for command in self.commands for source in command.sources}
        for command in other.commands:
            command.sources = [source for source in command.sources if source not in listed]
            self.commands += [command] * bool(command.sources or not listed)


def flags_json(words: list[Text]) -> list[dict[str, Any]]:
    flags: list[list[Text]] = []
    for word in filter(None, words):
        # As in `-I$(UNSET) -O3`, a flag is no value for these.
        is_flag = bool(flags) and flags[-1][0] in ("-D", "-U", "-I") and word[0] == "-"
        if flags and len(flags[-1]) == 1 and flags[-1][0] in TAKE_VALUE and not is_flag:
            flags[-1].append(word)
        else:
            flags.append([word])
    wholes = [join(flag) for flag in flags]
    values = Counter(
        whole.partition("=")[0] for whole in set(wholes) if "=" in whole and HOLE not in whole
    )
    described = []
    for flag, whole in zip(flags, wholes):
        doubt = whole.doubt
        # A macro that every branch sets, each to its own value, needs one of them.
        if doubt == MAYBE and whole.startswith("-D") and values.pop(whole.split("=")[0], 0) > 1:
            doubt = GUESS
        is_cut = flag[-1] in TAKE_VALUE and len(flag) == 1
        described.append(
            {
                "words": flag,
                "path": whole.origin.path,
                "line": whole.origin.line,
                "doubt": UNKNOWN if HOLE in whole or is_cut else doubt,
            }
        )
    return described
