"""CMake's targets, and the compile commands that their properties come to."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from builds import SOURCE_SUFFIXES, Command
from cmake_scope import Scopes
from cmake_syntax import constant_truth, generate, items
from text import HOLE, Text, join, shell_words
from world import World

Properties = dict[str, list[Text]]
# Each branch that is open and undecided: its identity, and its doubt.
Branches = tuple[tuple[object, int], ...]

# These add no flag that changes how a source is read.
PLAIN_PACKAGES = re.compile(
    r"(CUDA|CUDAToolkit|Threads|OpenMP|MPI|Git|Doxygen|OpenGL|GLUT|GTest|Python\w*)(::.*)?"
)
# The name of a target that stands for the sources that none lists.
ANY_SOURCE = "<any>"
INITIAL_PROPERTIES = (
    *("CUDA_ARCHITECTURES", "CUDA_SEPARABLE_COMPILATION"),
    *("CUDA_STANDARD", "CXX_STANDARD", "CUDA_EXTENSIONS", "CXX_EXTENSIONS"),
)
LANGUAGES = {".cu": "CUDA", ".c": "C"}
BUILD_TYPE_FLAGS = {
    "RELEASE": "-O3 -DNDEBUG",
    "RELWITHDEBINFO": "-O2 -DNDEBUG",
    "MINSIZEREL": "-O1 -DNDEBUG",
}


@dataclass
class Folder:
    path: str
    # As they are at its end.
    variables: dict[str, Text] = field(default_factory=dict)


@dataclass
class Target:
    folder: Folder
    branches: Branches
    properties: Properties = field(default_factory=lambda: defaultdict(list))


class Targets(Scopes):
    """A folder's properties are kept as variables, named "<PROPERTY>"."""

    def __init__(self, world: World, turns_cuda_on: bool) -> None:
        super().__init__(world, turns_cuda_on)
        self.targets: dict[str, Target] = {}
        self.of_sources: dict[str, Properties] = defaultdict(lambda: defaultdict(list))
        self.branches: Branches = ()
        self.folder = Folder("")
        # The scopes from this one on belong to that folder.
        self.folder_scope = 1

    def doubted(self, values: Iterable[Text], known: Branches = ()) -> list[Text]:
        doubt = max((branch[1] for branch in self.branches if branch not in known), default=0)
        return [value.doubted(doubt) for value in values]

    def paths(self, values: Sequence[Text]) -> list[Text]:
        """Relative paths within generator expressions are resolved later."""
        whole = join(values, ";")
        return [whole] if "$<" in whole else [self.source_path(path) for path in items(whole)]

    def add_to_folder(self, name: str, values: Iterable[Text]) -> None:
        added = list(values)
        for scope in self.scopes[self.folder_scope :]:
            scope[f"<{name}>"] = join([scope.get(f"<{name}>", ""), *added], ";")

    def cmake_add_definitions(self, *flags: Text) -> None:
        self.add_to_folder("FLAGS", (word for flag in flags for word in flag.matches(r"\S+")))

    def cmake_add_compile_definitions(self, *macros: Text) -> None:
        self.add_to_folder("COMPILE_DEFINITIONS", macros)

    def cmake_add_compile_options(self, *flags: Text) -> None:
        self.add_to_folder("COMPILE_OPTIONS", flags)

    def cmake_link_libraries(self, *names: Text) -> None:
        self.add_to_folder("LINK_LIBRARIES", names)

    def cmake_include_directories(self, *words: Text) -> None:
        folders = [word for word in words if word not in ("SYSTEM", "BEFORE", "AFTER")]
        name = "SYSTEM_INCLUDE_DIRECTORIES" if "SYSTEM" in words else "INCLUDE_DIRECTORIES"
        self.add_to_folder(name, self.paths(folders))

    cmake_cuda_include_directories = cmake_include_directories

    def cmake_add_library(self, name: Text, *words: Text) -> None:
        if words[:1] == ("ALIAS",):
            self.targets[name] = self.targets[words[1]]
            return
        target = self.targets[name] = Target(self.folder, self.branches)
        target.properties["SOURCES"] = self.paths(words)
        for key in INITIAL_PROPERTIES:
            target.properties[key] = items(self.get("CMAKE_" + key))
        for key in ("COMPILE_OPTIONS", "LINK_LIBRARIES"):
            target.properties[key] = [self.get(f"<{key}>")]

    cmake_add_executable = cmake_add_library

    def cmake_cuda_add_library(self, name: Text, *words: Text) -> None:
        """FindCUDA's, which has flags of its own."""
        self.cmake_add_library(name, *words)
        flags = items(self.get("CUDA_NVCC_FLAGS"))
        flags += words[words.index("OPTIONS") + 1 :] if "OPTIONS" in words else ()
        properties = self.targets[name].properties
        properties["<NVCC>"] = shell_words(join(flags, " "))
        properties["CUDA_SEPARABLE_COMPILATION"] = items(self.get("CUDA_SEPARABLE_COMPILATION"))

    cmake_cuda_add_executable = cmake_cuda_add_library

    def add_to_target(self, key: str, name: Text, *words: Text) -> None:
        target = self.targets[name]
        groups: list[tuple[str, list[Text]]] = [("PUBLIC", [])]
        for word in words:
            if word in ("PUBLIC", "PRIVATE", "INTERFACE"):
                groups.append((word, []))
            elif word not in ("SYSTEM", "BEFORE", "AFTER"):
                groups[-1][1].append(word)
        for reach, values in groups:
            are_paths = key.endswith(("SOURCES", "DIRECTORIES"))
            values = self.doubted(self.paths(values) if are_paths else values, target.branches)
            if reach != "INTERFACE":
                target.properties[key] += values
            if reach != "PRIVATE":
                target.properties["INTERFACE_" + key] += values

    def cmake_target_sources(self, *words: Text) -> None:
        self.add_to_target("SOURCES", *words)

    def cmake_target_compile_definitions(self, *words: Text) -> None:
        self.add_to_target("COMPILE_DEFINITIONS", *words)

    def cmake_target_compile_options(self, *words: Text) -> None:
        self.add_to_target("COMPILE_OPTIONS", *words)

    def cmake_target_compile_features(self, *words: Text) -> None:
        self.add_to_target("COMPILE_FEATURES", *words)

    def cmake_target_link_libraries(self, *words: Text) -> None:
        self.add_to_target("LINK_LIBRARIES", *words)

    def cmake_target_include_directories(self, *words: Text) -> None:
        self.add_to_target("SYSTEM_" * ("SYSTEM" in words) + "INCLUDE_DIRECTORIES", *words)

    def assign(self, kind: str, owner: Text, key: str, values: list[Text], adds: bool) -> None:
        if kind == "TARGET" and owner in self.targets:
            properties, known = self.targets[owner].properties, self.targets[owner].branches
        elif kind == "SOURCE":
            properties, known = self.of_sources[self.source_path(owner)], ()
        else:
            return
        properties[key] = properties[key] * adds + self.doubted(values, known)

    def cmake_set_target_properties(self, *words: Text, kind: str = "TARGET") -> None:
        end = words.index("PROPERTIES")
        for owner in words[:end]:
            for key, value in zip(words[end + 1 :: 2], words[end + 2 :: 2]):
                self.assign(kind, owner, key, items(value), adds=False)

    def cmake_set_source_files_properties(self, *words: Text) -> None:
        self.cmake_set_target_properties(*words, kind="SOURCE")

    def cmake_set_property(self, kind: Text, *words: Text) -> None:
        end = words.index("PROPERTY")
        key, *values = words[end + 1 :]
        adds = any(word.startswith("APPEND") for word in words[:end])
        if kind == "DIRECTORY":
            self.add_to_folder(key, values)
        elif kind == "GLOBAL":
            old = items(self.get(f"<GLOBAL {key}>")) * adds
            self.scopes[0][f"<GLOBAL {key}>"] = join([*old, *values], ";")
        for owner in words[:end]:
            self.assign(kind, owner, key, values, adds)

    def cmake_get_property(self, name: Text, kind: Text, *words: Text) -> None:
        is_value = kind == "GLOBAL" and len(words) == 2
        self.put(name, self.get(f"<GLOBAL {words[1]}>") if is_value else HOLE)

    def cmake_get_target_property(self, name: Text, owner: Text, key: Text) -> None:
        values = self.targets[owner].properties[key] if owner in self.targets else []
        self.put(name, *(values or [Text(HOLE)]))

    def commands(self) -> Iterator[Command]:
        for target in {id(target): target for target in self.targets.values()}.values():
            groups: dict[tuple[str, str], list[str]] = defaultdict(list)
            if target is self.targets.get(ANY_SOURCE):
                groups["CUDA", ""] = []
            for written in Usage(self, target, "CUDA").values("SOURCES"):
                source = os.path.normpath(os.path.join(target.folder.path, written))
                own = self.of_sources.get(source, {})
                language = LANGUAGES.get(os.path.splitext(source)[1], "CXX")
                if any(map(constant_truth, own.get("HEADER_FILE_ONLY", []))):
                    continue
                if source.endswith(SOURCE_SUFFIXES) or own.get("LANGUAGE"):
                    language = "".join(own.get("LANGUAGE", [])) or language
                    groups[language, source if own else ""].append(source)
            for (language, single), sources in groups.items():
                usage = Usage(self, target, language, self.of_sources.get(single))
                is_whole = self.is_whole and usage.is_whole
                yield Command(
                    sources, target.folder.path, language == "CUDA", usage.words(), is_whole
                )


class Usage:
    """A target's properties for one language, with those of what it links to."""

    def __init__(
        self, project: Targets, target: Target, language: str, of_source: Properties | None = None
    ) -> None:
        self.target, self.language, self.of_source = target, language, of_source or {}
        self.variables = {**project.scopes[0], **target.folder.variables}
        # Each with the doubt that it is linked.
        self.linked: dict[int, tuple[Target, int]] = {}
        self.is_whole = True
        pending = self.expand(target.properties["LINK_LIBRARIES"])
        for name in pending:
            if (other := project.targets.get(name)) and id(other) not in self.linked:
                self.linked[id(other)] = other, name.doubt
                further = self.expand(other.properties["INTERFACE_LINK_LIBRARIES"])
                pending += (each.doubted(name.doubt) for each in further)
            elif not other and (HOLE in name or "::" in name):
                self.is_whole &= bool(PLAIN_PACKAGES.fullmatch(name))

    def expand(self, values: list[Text]) -> list[Text]:
        return items(generate(join(values, ";"), self.language, self.variables.get))

    def variable(self, name: str) -> Text:
        return self.variables.get(name, Text())

    def values(self, key: str) -> list[Text]:
        is_of_folder = key.endswith(("DEFINITIONS", "DIRECTORIES"))
        found = self.expand(
            [self.variable(f"<{key}>")] * is_of_folder + self.target.properties[key]
        )
        for other, doubt in self.linked.values():
            found += (v.doubted(doubt) for v in self.expand(other.properties["INTERFACE_" + key]))
        return found + self.expand(self.of_source.get(key, []))

    def is_on(self, key: str) -> Text | None:
        return next((v for v in self.values(key) if constant_truth(v) is not False), None)

    def words(self) -> list[Text]:
        words = [
            macro if macro.startswith("-D") else join(["-D", macro])
            for macro in self.values("COMPILE_DEFINITIONS")
        ]
        words += items(self.variable("<FLAGS>"))
        if constant_truth(self.variable("CMAKE_INCLUDE_CURRENT_DIR")):
            for kind in ("BINARY", "SOURCE"):
                words.append(join(["-I", self.variable(f"CMAKE_CURRENT_{kind}_DIR")]))
        words += (join(["-I", folder]) for folder in self.values("INCLUDE_DIRECTORIES"))
        for folder in self.values("SYSTEM_INCLUDE_DIRECTORIES"):
            words += Text("-isystem"), folder
        flags = f"CMAKE_{self.language}_FLAGS"
        words += shell_words(self.variable(flags))
        if build_type := self.variable("CMAKE_BUILD_TYPE"):
            usual = build_type.derive(BUILD_TYPE_FLAGS.get(build_type.upper(), ""))
            words += shell_words(join([usual, self.variable(f"{flags}_{build_type.upper()}")], " "))
        words += self.standard()
        if self.language == "CUDA":
            words += self.cuda_words()
        words += shell_words(join(self.values("COMPILE_FLAGS"), " "))
        for option in self.values("COMPILE_OPTIONS"):
            words += shell_words(option.cut(6)) if option.startswith("SHELL:") else [option]
        return words

    def standard(self) -> list[Text]:
        years = self.values(f"{self.language}_STANDARD")
        if self.language == "CUDA" and not years:
            years = self.values("CXX_STANDARD")
        # A feature only raises the compiler's own default, which is C++17.
        features = [
            feature.cut(-2)
            for feature in self.values("COMPILE_FEATURES")
            if re.fullmatch(rf"{self.language.lower()}_std_\d\d", feature)
        ]
        years += (year for year in features if years or "17" <= year < "98")
        if not years or self.language == "C":
            return []
        is_strict = self.language == "CUDA" or self.values("CXX_EXTENSIONS") == ["OFF"]
        newest = max(years, key=lambda year: year.replace("98", "00"))
        return [join(["-std=c++" if is_strict else "-std=gnu++", newest])]

    def cuda_words(self) -> list[Text]:
        words = self.values("<NVCC>")
        for key, flag in ("SEPARABLE_COMPILATION", "-rdc=true"), ("PTX_COMPILATION", "-ptx"):
            if switch := self.is_on("CUDA_" + key):
                words.append(switch.derive(flag + HOLE * (HOLE in switch)))
        for arch in self.values("CUDA_ARCHITECTURES"):
            number, _, kind = arch.partition("-")
            if number.isalpha():
                words += [arch.derive("-arch=" + arch)] * (constant_truth(arch) is None)
            else:
                code = "compute" if kind == "virtual" else "sm"
                words.append(arch.derive(f"-gencode=arch=compute_{number},code={code}_{number}"))
        return words
