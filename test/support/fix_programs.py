"""Generates programs whose functions each hold a fault in random surroundings.

A piece is a line of text, in which `|` ends a line and `@` stands for the piece inside it. One that
begins with `!` is awkward, so that its function need not get a fix. One with `+` is C++.
"""

import random
from dataclasses import dataclass

LOAD = "cuModuleLoadDataEx(&module, PTX, {}, keys, values)"
ARRAYS = "CUjit_option keys[4]; void *values[4]; unsigned n = 0;|"
REGISTERS = "keys[n] = CU_JIT_MAX_REGISTERS; values[n++] = (void *)32;"
TIME = "keys[n] = CU_JIT_WALL_TIME; values[n++] = (void *)0;"
ONE = "CUjit_option keys[] = {CU_JIT_MAX_REGISTERS}; void *values[] = {(void *)32};|"
TWO = (
    "CUjit_option keys[] = {CU_JIT_MAX_REGISTERS, CU_JIT_LOG_VERBOSE};|"
    "void *values[] = {(void *)32, (void *)1};|"
)
LOGGED = (
    "CUjit_option keys[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};|"
    "void *values[] = {why, (void *)64};|"
)
LEVEL = (
    "unsigned level = 2;|{}CUjit_option keys[] = {{CU_JIT_OPTIMIZATION_LEVEL}};|"
    "void *values[] = {{&level}};|{}@"
)
LATE_WRITE = "#ifdef ALT|*at = 0;|#endif|"
PROGRAMS = (
    "nvrtcProgram programs[2]; int next = 0;|"
    'nvrtcCreateProgram(&programs[0], "", 0, 0, 0, 0);|'
    'nvrtcCreateProgram(&programs[1], "", 0, 0, 0, 0);|'
)
LINK = "void *cubin; size_t size;|CHECK(cuLinkCreate(0, 0, 0, &link));|"
ADD = 'CHECK(cuLinkAddData(link, CU_JIT_INPUT_PTX, (void *)PTX, sizeof PTX, "a", 0, 0, 0));|'
COMPLETE = "cuLinkComplete(link, &cubin, &size)"
BARE = "cuModuleLoadDataEx(&module, PTX, 0, 0, 0)"

# The code around a call, and the call.
HOST_FAULTS = [
    ("@", BARE),
    ("@", "cuModuleLoadData(&module, PTX)"),
    ("@", "cuModuleLoadDataEx(&module, (effect(1), PTX), 0, NULL, NULL)"),
    ("@", "cuModuleLoadDataEx(&module, PTX, (effect(1), 0), NULL, NULL)"),
    ("CUlibrary library;|@", "cuLibraryLoadData(&library, PTX, 0, 0, 0, 0, 0, 0)"),
    ("unsigned none = 0;|@", "cuModuleLoadDataEx(&module, PTX, none, 0, 0)"),
    (ONE + "@", LOAD.format(1)),
    (ONE + "@", LOAD.format(0)),
    (ONE + "const unsigned n = 1;|@", LOAD.format("n")),
    (ARRAYS + REGISTERS + "|@", LOAD.format("n")),
    (ARRAYS + f"#ifdef DEBUG|{REGISTERS}|#endif|@", LOAD.format("n")),
    (ARRAYS + f"{REGISTERS}|IF_DEBUG({TIME});|@|effect(values[n - 1] != 0);", LOAD.format("n")),
    (ARRAYS + f"if (debugCount) {{ {REGISTERS} }}|@", LOAD.format("n")),
    (
        "+std::vector<CUjit_option> keys; std::vector<void *> values;|"
        "keys.push_back(CU_JIT_MAX_REGISTERS); values.push_back((void *)32);|#ifdef ALT|"
        "keys.push_back(CU_JIT_LOG_VERBOSE); values.push_back((void *)1);|#endif|@",
        "cuModuleLoadDataEx(&module, PTX, keys.size(), keys.data(), values.data())",
    ),
    ("!" + TWO + "@", LOAD.format("1 + DEBUG_COUNT")),
    ("!" + TWO + "@", LOAD.format("debugCount")),
    ("!" + TWO + "@", LOAD.format("0 IF_DEBUG(+ 2)")),
    (TWO + "@", LOAD.format("DEBUG_COUNT")),
    ("!" + TWO + "@", LOAD.format("(effect(1), 2)")),
    (
        "!CUjit_option keys[] = {|#ifdef ALT|CU_JIT_LOG_VERBOSE,|#endif|CU_JIT_MAX_REGISTERS};|"
        "void *values[] = {|#ifdef ALT|(void *)1,|#endif|(void *)32};|"
        "#ifdef ALT|const unsigned n = 2;|#else|const unsigned n = 1;|#endif|@",
        LOAD.format("n"),
    ),
    ('char why[64] = "";|' + LOGGED + "@", LOAD.format(2)),
    ("char why[64];|" + LOGGED + "@", LOAD.format(2)),
    (
        '!char why[64] = "";|' + LOGGED + '{|const char *why = "other";|@|effect(*why);|}',
        LOAD.format(2),
    ),
    (
        '!char room[64] = "", other[] = "other", *why = room;|' + LOGGED + "why = other;|@",
        LOAD.format(2),
    ),
    (LEVEL.format("", ""), LOAD.format(1)),
    (LEVEL.format("#ifdef DEBUG|level = 0;|#endif|", ""), LOAD.format(1)),
    ("!" + LEVEL.format("", "#ifdef DEBUG|level = 0;|#endif|"), LOAD.format(1)),
    (LEVEL.format("", "#ifdef ALT|if (level) effect(level + 1);|#endif|"), LOAD.format(1)),
    ("!" + LEVEL.format("#ifdef ALT|unsigned *at = &level;|#endif|", LATE_WRITE), LOAD.format(1)),
    ("!" + LEVEL.format("", "IF_DEBUG(level = 0;)|"), LOAD.format(1)),
    (PROGRAMS + "@", "nvrtcCompileProgram(programs[next], 0, 0)"),
    ("!" + PROGRAMS + "@", "nvrtcCompileProgram(programs[next++], 0, 0)"),
    ("!" + PROGRAMS + "@", "nvrtcCompileProgram(programs[next + effect(0)], 0, 0)"),
    (
        "!" + PROGRAMS + "#ifdef ALT|int free = 2; effect(free);|#endif|@",
        "nvrtcCompileProgram(programs[next], 0, 0)",
    ),
    ("CUlinkState link;|" + LINK + ADD + "@|cuLinkDestroy(link);", COMPLETE),
    (
        "!CUlinkState link;|{|"
        + LINK
        + ADD.replace("CHECK", "EITHER")
        + "@|}|finishElsewhere(link);",
        COMPLETE,
    ),
    (
        "!CUlinkState link;|{|" + LINK + ADD.replace("CHECK", "EITHER") + "@|}|"
        "#ifdef ALT|finishElsewhere(link);|#endif",
        COMPLETE,
    ),
]

HOST_STATEMENTS = [
    "@;",
    "CHECK(@);",
    "NAMED(@);",
    "EITHER(@);",
    "result = @;",
    "if (@ != 0) result = 3;",
    "if (@) {|result = 3;|#ifdef DEBUG|effect(2);|#endif|}",
    "{ int status = @; effect(status); }",
    "!TWICE(@);",
    "!LOUD(@);",
    "!LATE(@);",
    "!RETRIED(@);",
    "!ASSERTED(@);",
    "!assert(@ >= 0);",
    "!CHECK_UNLESS_RELEASED(@);",
    "!result = (effect(2), @);",
    "!result = input && @;",
    "!result = ({ effect(2); result = @; });",
    "!if (@) result = 3;|#ifdef ALT|else result = 4;|#endif",
]

ANY_SURROUNDINGS = [
    "@",
    "{|@|}",
    "if (input & 1)|@",
    "if (input & 1) effect(3); else @",
    "switch (input & 1) {|case 0:|@|break;|default:|effect(3);|}",
    "#ifdef DEBUG|effect(3);|#endif|@",
    "#ifndef ALT|@|#endif",
    "if (input & 1) goto done;|@|done: effect(3);",
    "#ifdef ALT|if (input & 1) goto done;|#endif|@|#ifdef ALT|done:|#endif|effect(3);",
    "!#ifdef ALT|if (input & 1)|#endif|@",
    "!if (input & 1)|#ifdef ALT|effect(3);|#endif|@",
]

HOST_SURROUNDINGS = [
    *ANY_SURROUNDINGS,
    "OR_LEAVE(input & 1);|@|if (input) { done: effect(3); }",
    "switch (input & 1) {|case 0:|effect(4);|@|#ifdef ALT|break;|default:|effect(3);|#endif|}",
    "int jitLog = 5, jitStatus = 6;|@|effect(jitLog + jitStatus);",
    "#pragma GCC diagnostic push|@|#pragma GCC diagnostic pop",
    "!for (int turn = 0; turn < 2; ++turn)|@",
    "!+[&] {|@|return 0;|}();",
    "!WHEN_ASKED @",
    "!#pragma omp master|@",
    "!#ifdef _OPENMP|#pragma omp master|#endif|@",
    '!_Pragma("omp master") @',
    "!MASTER @",
    "!+auto fprintf = [](auto...) { return effect(4); };|@|fprintf();",
]

DEVICE_STATEMENTS = [
    "CHECK(input > 2);",
    "CHECK(effect(input));",
    "CHECK_EQ(input + 1, effect(3));",
    "WORDED(input > 2);",
    "{ if (input < 2) throw input; }",
    "!SOFT(input > 2);",
    "!COUNTED(input > 2);",
    "!POLLED(input != 3);",
    "!DEBUG_CHECK(input > 2);",
    "!MAY_FAIL(input > 2);",
    "!MAY_TEST(input > 2);",
    "!MAY_EXCUSE(input > 2);",
]

DEVICE_SURROUNDINGS = [
    *ANY_SURROUNDINGS,
    "for (int turn = 0; turn < 2; ++turn)|@",
    "[&] {|@|return 0;|}();",
    "!try {|@|} catch (int) {|return 7;|}",
]

# Around a function, whose name `$` stands for, and how to call it.
SCOPES = [
    ("@", "$"),
    ("+namespace $_space {|@|}", "$_space::$"),
    ('+extern "C" {|@|}', "$"),
    ("+struct $_class {|static @|};", "$_class::$"),
    ("+template <class T>|@", "$<int>"),
    (
        "!+struct $_class {|static int fprintf(void *, ...) { return effect(5); }|static @|};",
        "$_class::$",
    ),
]

HEADS = [
    "@",
    "#ifndef _GNU_SOURCE|#define _GNU_SOURCE|#endif|#include <sched.h>|@|cpu_set_t *cores;|"
    "int countCores(void) { return CPU_COUNT(cores); }",
    "@|#ifdef ALT|#include <stdio.h>|#include <stdint.h>|#include <stdlib.h>|#endif",
    '#ifdef __cplusplus|extern "C" {|#endif|#include <string.h>|#ifdef __cplusplus|}|#endif|@',
]


@dataclass
class Program:
    name: str
    text: str
    # For each function, whether it must get its fix.
    is_plain: list[bool]


class Chooser:
    def __init__(self, seed, is_cpp):
        self.random = random.Random(seed)
        self.is_cpp = is_cpp
        self.decks = {}
        self.is_plain = True

    def pick(self, pieces, plain_only=False):
        """Deals from a shuffled deck, so that a short run meets most pieces."""
        deck = self.decks.setdefault((id(pieces), plain_only), [])
        while True:
            if not deck:
                deck += self.random.sample(pieces, len(pieces))
            piece = deck.pop()
            text, *rest = (piece,) if isinstance(piece, str) else piece
            flags = text[: len(text) - len(text.lstrip("!+"))]
            if ("+" in flags and not self.is_cpp) or ("!" in flags and plain_only):
                continue
            self.is_plain &= "!" not in flags
            return (text[len(flags) :], *rest) if rest else text[len(flags) :]

    def pick_each(self, *lists):
        """One from each list. One at most is awkward, so that no refusal hides another."""
        self.is_plain = True
        free = self.random.randrange(len(lists))
        return [self.pick(pieces, index != free) for index, pieces in enumerate(lists)]


def host_function(choose):
    (setup, call), statement, around, scope = choose.pick_each(
        HOST_FAULTS, HOST_STATEMENTS, HOST_SURROUNDINGS, SCOPES
    )
    body = setup.replace("@", around.replace("@", statement.replace("@", call)))
    return "", f"CUmodule module;|{body}", scope


def device_function(choose):
    statement, around = choose.pick_each(DEVICE_STATEMENTS, DEVICE_SURROUNDINGS)
    space = choose.random.choice(["DEVICE ", "EITHER_SIDE ", "__device__ "])
    return space, around.replace("@", statement), SCOPES[0]


def generate(seed, size):
    """Seeds take turns at C, C++ and CUDA."""
    suffix = [".c", ".cpp", ".cu"][seed % 3]
    choose = Chooser(seed, suffix != ".c")
    if suffix == ".cu":
        parts = ['#include "device.h"']
    else:
        vector = "|#include <vector>" * choose.is_cpp
        parts = [choose.pick(HEADS).replace("@", '#include "host.h"' + vector)]
    calls, is_plain = [], []
    for number in range(size):
        space, body, (scope, call) = (device_function if suffix == ".cu" else host_function)(choose)
        function = f"{space}int $(int input) {{|int result = 0;|{body}|return result;|}}"
        parts.append(f"// case {number}|" + scope.replace("@", function).replace("$", f"f{number}"))
        calls.append(f"case {number}: return {call.replace('$', f'f{number}')}(input);")
        is_plain.append(choose.is_plain)
    switch = "|".join(["switch (number) {", *calls, "}"])
    if suffix == ".cu":
        switch = f"#ifndef __CUDACC__|try {{|{switch}|}} catch (...) {{}}|#endif"
    parts.append(f"int runCase(int number, int input) {{|{switch}|return -1;|}}|")
    newline = choose.random.choice(["\n", "\r\n"])
    return Program(f"program{suffix}", "|".join(parts).replace("|", newline), is_plain)
