"""Follows a Makefile to the compile commands in its recipes, and starts no program."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from builds import SOURCE_SUFFIXES, Build, Command
from make_text import Expander, matching, stem_of, top_level, words_of
from text import HOLE, MAYBE, Mark, Text, join, merge_variables, shell_words
from world import MAX_CALL_DEPTH, World

ASSIGNMENT = re.compile(r"(?:(?:export|override)\s+)*([^\s:=]+?)\s*(::?=|[?+!]?=)\s*")
NVCC_FLAGS = re.compile(r"(NVCC|CUDA|CU|GENCODE)_?(FLAGS|OPTS|ARCH)")
COMPILER = re.compile(r"(.*/)?(nvcc|[gc]\+\+|clang\+\+|g?cc)(-\d+)?")


@dataclass
class Rule:
    targets: list[Text]
    prerequisites: list[Text]
    recipe: list[Text] = field(default_factory=list)


class Makefile(Expander):
    def __init__(self, path: str, world: World) -> None:
        super().__init__(os.path.dirname(path), world)
        self.rules: list[Rule] = []
        # The assignments that hold for some targets only.
        self.specific: list[tuple[list[Text], Text]] = []
        self.recipe: list[Text] | None = None
        self.doubt = 0
        self.is_whole = True
        self.include(path)

    def include(self, path: str) -> bool:
        source = self.world.text_of(path)
        if source is None or self.depth == MAX_CALL_DEPTH:
            return False
        for name in set(re.findall(r"\w+", source)) - self.variables.keys():
            if (value := self.world.getenv(name)) is not None:
                self.variables[name] = Text(value, Mark("$" + name))
        lines, number = [], 1
        for line in re.findall(r"(?:\\\n|.)*\n?", source):
            parts = enumerate(line.rstrip("\n").split("\\\n"), number)
            lines.append(join((Text(part, Mark(path, at)) for at, part in parts), " "))
            number += line.count("\n")
        self.assign(Text("MAKEFILE_LIST += " + path))
        self.depth += 1
        self.run(iter(lines))
        self.depth -= 1
        return True

    def run(self, lines: Iterator[Text]) -> None:
        for line in lines:
            self.world.step()
            if line.startswith("\t") and self.recipe is not None:
                self.recipe.append(line.doubted(self.doubt))
                continue
            line = line.substitute(r"(?<!\\)#.*", lambda _: "").trimmed()
            keyword, *rest = words_of(line) or [Text()]
            if re.match(r"ifn?(eq|def)\b", line):
                self.branch(line, lines)
            elif keyword == "define" and rest:
                body = join(iter(lambda: next(lines, Text("endef")).trimmed(), "endef"), "\n")
                self.variables[rest[0]] = body
            elif keyword in ("include", "-include", "sinclude"):
                for name in words_of(self.expand(join(rest, " "))):
                    is_read = self.include(os.path.normpath(os.path.join(self.folder, name)))
                    self.is_whole &= is_read or name.endswith(".d")
            elif line and not self.assign(line):
                self.add_rule(line)

    def branch(self, test: Text, lines: Iterator[Text]) -> None:
        ways: list[list[Text]] = [[], []]
        depth, is_else = 0, False
        for line in lines:
            word = "" if line.startswith("\t") and self.recipe else "".join(line.split()[:1])
            depth += bool(re.match(r"ifn?(eq|def)\b", word)) - (word == "endif")
            if depth < 0:
                break
            if word == "else" and depth == 0 and not is_else:
                is_else, line = True, line.trimmed().cut(4).trimmed()
            ways[is_else].append(line)
        truth = self.decide(test)
        if truth is not None:
            self.run(iter(ways[not truth]))
            return
        start, doubt, ends = self.variables, self.doubt, []
        for way in ways:
            self.variables, self.doubt = dict(start), MAYBE
            self.run(iter(way))
            ends.append(self.variables)
        self.variables, self.doubt = merge_variables(ends[0], ends[1], " "), doubt

    def decide(self, test: Text) -> bool | None:
        keyword = test.matches(r"\w+")[0]
        rest = test.cut(len(keyword)).trimmed()
        if keyword.endswith("def"):
            sides = [self.variables.get(self.expand(rest), Text()), Text()]
        else:
            written = top_level(rest.cut(1, -1), ",") if rest[:1] == "(" else shell_words(rest)
            sides = [self.expand(side).trimmed() for side in written]
        if len(sides) != 2 or any(HOLE in side or side.doubt for side in sides):
            return None
        return (sides[0] == sides[1]) == (keyword in ("ifeq", "ifndef"))

    def assign(self, line: Text) -> bool:
        found = ASSIGNMENT.match(line)
        if not found:
            return False
        name, sign = str(self.expand(line.cut(*found.span(1)))), found[2]
        value = line.cut(found.end())
        if sign == "!=":
            value, sign = join(["$(shell ", value, ")"]), ":="
        if ":" in sign or (sign == "+=" and name in self.simple):
            value = self.expand(value).replaced("$", "$$")
            self.simple.add(name)
        if sign == "+=" and self.variables.get(name):
            value = join([self.variables[name], value], " ")
        if sign != "?=" or name not in self.variables:
            self.variables[name] = value
        return True

    def add_rule(self, line: Text) -> None:
        head, *recipe = top_level(line, ";")
        first, *parts = top_level(head, ":")
        self.recipe = None
        if not parts:
            # It may hold $(eval ...).
            self.is_whole &= not self.expand(line).strip()
            return
        targets = words_of(self.expand(first))
        if ASSIGNMENT.match(rest := join(parts, ":").trimmed()):
            self.specific.append((targets, rest.doubted(self.doubt)))
            return
        self.recipe = recipe
        needed = words_of(self.expand(top_level(parts[-1], "|")[0]))
        if len(parts) > 1 and (pattern := self.expand(parts[0]).strip()):
            for target in targets:
                stem = stem_of(pattern, target) or ""
                self.rules.append(Rule([target], [p.replaced("%", stem) for p in needed], recipe))
        elif len(targets) == 1 and (old := re.fullmatch(r"(\.c\w*)(\.o)", targets[0])):
            self.rules.append(Rule([Text("%" + old[2])], [Text("%" + old[1])], recipe))
        else:
            self.rules.append(Rule(targets, needed, recipe))

    def instances(self) -> Iterator[tuple[Text, list[Text], list[Text]]]:
        """Each target that is made from a source, with its prerequisites and recipe."""
        explicit = [rule for rule in self.rules if "%" not in "".join(rule.targets)]
        made = set()
        for rule in explicit:
            for target in rule.targets if rule.recipe else ():
                made.add(target)
                yield target, rule.prerequisites, rule.recipe
        wanted = [name for rule in explicit for name in rule.prerequisites if name not in made]
        for rule in self.rules:
            source = next((p for p in rule.prerequisites if p.endswith(SOURCE_SUFFIXES)), "")
            if "%" not in source or not rule.targets:
                continue
            stems = [stem_of(rule.targets[0], name) for name in wanted]
            if not any(stems):
                # Some of these may be parts of others, and never compiled alone.
                self.is_whole = False
                found = glob.glob(os.path.join(glob.escape(self.folder), source.replace("%", "*")))
                stems = [stem_of(os.path.join(self.folder, source), path) for path in found]
            for stem in sorted(set(filter(None, stems))):
                needed = [name.replaced("%", stem) for name in rule.prerequisites]
                yield rule.targets[0].replaced("%", stem), needed, rule.recipe

    def commands(self) -> Iterator[Command]:
        shared = self.variables
        for target, needed, recipe in self.instances():
            everything = join(needed, " ")
            self.variables = {**shared, "@": target, "^": everything, "+": everything}
            self.variables.update({"<": join(needed[:1]), "*": Text(os.path.splitext(target)[0])})
            # A target passes its own variables on to its prerequisites.
            users = [user for r in self.rules if target in r.prerequisites for user in r.targets]
            for patterns, line in self.specific:
                if matching(patterns, [target]):
                    self.assign(line)
                elif matching(patterns, users):
                    self.assign(line.doubted(MAYBE if len(users) > 1 else 0))
            for line in recipe:
                for part in self.expand(line).matches(r"(?:\"[^\"]*\"|'[^']*'|[^;&|\n])+"):
                    yield from self.command_in(
                        shell_words(part.substitute(r"^[\s@+-]+", lambda _: ""))
                    )

    def command_in(self, words: list[Text]) -> Iterator[Command]:
        sources = [word for word in words[1:] if word.endswith(SOURCE_SUFFIXES) and word[0] != "-"]
        compiler = next((word for word in words[:3] if COMPILER.fullmatch(word)), "")
        is_unknown = any(HOLE in word for word in words[:1])
        is_nvcc = compiler.endswith("nvcc") or (
            is_unknown and any(s[-3:] == ".cu" for s in sources)
        )
        if not sources or not (compiler or is_nvcc) or {"-M", "-MM", "-E"} & set(words):
            return
        inputs = {*sources, compiler}
        flags = [word for word in words[1:] if word not in inputs]
        # A rule that only dumps PTX says nothing of how the program is built.
        is_dump = bool({"-ptx", "--ptx", "-cubin", "--cubin"} & set(flags))
        yield Command(
            list(map(str, sources)), self.folder, is_nvcc, flags, self.is_whole and not is_dump
        )


def read(path: str, world: World) -> Build:
    makefile = Makefile(path, world)
    # Where no recipe is understood, a name is all that tells nvcc's flags.
    named = [text for name, text in makefile.variables.items() if NVCC_FLAGS.fullmatch(name)]
    of_any = Command([], makefile.folder, True, shell_words(makefile.expand(join(named, " "))))
    commands = list(makefile.commands())
    return Build(commands + [of_any] * (not any(command.is_nvcc for command in commands)))
