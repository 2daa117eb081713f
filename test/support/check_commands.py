"""Compares what cudalint makes of random command lines with what nvcc does.

check_commands.py SEED COUNT

`nvcc --dryrun` shows the targets and the preprocessor's command, which is run for its macros. The
flags reach cudalint after `--`, in a configuration or in a database, and in nvcc's variables.
"""

import json
import os
import random
import re
import shlex
import subprocess
import sys
from pathlib import Path

TARGETS = ["sm_75", "sm_80", "compute_86", "sm_90a", "compute_90a", "sm_100f", "all-major"]
# Each flag is a word, or several that belong together. One of each row may be drawn, or more.
FLAGS = [
    [[f"-arch={name}"] for name in TARGETS] + [["--gpu-architecture", "all"]],
    [["-gencode", "arch=compute_89,code=sm_89"], ["-gencode=code=[sm_90a],arch=compute_90a"]],
    [["-rdc=true"], ["-G"], ["-G", "-dopt=on"], ["-extended-lambda"], ["-dlto"], ["-noeh"]],
    [["--default-stream", "per-thread"], ["-default-stream=legacy"], ["-std=c++20"]],
    [["-O3"], ["-O0"], ["--optimize", "2"], ["-Xcompiler", "-Os"], ["-Xcompiler=-O1,-O0"]],
    [["-DA=1"], ["-DA=2,B=3"], ["-D", "B"], ["-UA"], ["-Xcompiler", "-DA=4,-UB"], ["-Wp,-DA=5"]],
    [[r"-DT=1\,2"], ['-DT="a,b"'], [r"-DT=\"a\""], ["-DT='a'"], ["-DT=a b"], [r'-DT="a\\\\n"']],
    [[r"-Xcompiler=-DT=1\,2"], [r"-Xcompiler=-DT=\\\"a\\\""], ["-Xcompiler=-D", "-Xcompiler=T=7"]],
    [
        ["-I.one"],
        ["-I", '".two"'],
        ["-Xcompiler", "-I", "-Xcompiler", ".two"],
        ["-isystem=.one,.two"],
    ],
    [["-Xcompiler=-march=haswell,-mno-fma"], ["-mavx2"], ["-Xcompiler", "-msse4.1 -mtune=k8"]],
    [["-Xcompiler=-fno-exceptions"], ["-Xcompiler=-fexceptions"], ["-fno-rtti"], ["-fopenmp"]],
    [["-Xcompiler=-fPIC"], ["-pthread"], ["-ffast-math"], ["-Xcompiler=-fno-fast-math"]],
]
MACROS = """A B T FOLDER __CUDA_ARCH_LIST__ __CUDACC_RDC__ __CUDACC_DEBUG__ __cplusplus
    __CUDACC_EXTENDED_LAMBDA__ CUDA_API_PER_THREAD_DEFAULT_STREAM __OPTIMIZE__ __OPTIMIZE_SIZE__
    __NO_INLINE__ __AVX2__ __FMA__ __SSE4_1__ __cpp_exceptions __EXCEPTIONS __cpp_rtti
    __GXX_RTTI _OPENMP _REENTRANT __PIE__ __FAST_MATH__ __STRICT_ANSI__"""
PREAMBLE = """#if __has_include(<folder.h>)
#include <folder.h>
#endif
#define QUOTE(...) #__VA_ARGS__
#define TEXT(...) QUOTE(__VA_ARGS__)
constexpr bool same(const char *x, const char *y) {
  return *x == *y && (!*x || same(x + 1, y + 1));
}
"""


def ask_nvcc(flags, variables):
    """The targets, whether there is a host pass, and each macro's text. None if nvcc refuses."""
    Path("macros.cu").write_text(PREAMBLE + "".join(f'"{m}" TEXT({m})\n' for m in MACROS.split()))
    command = ["nvcc", "--dryrun", *flags, "macros.cu"]
    run = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
    if run.returncode:
        return None
    targets = {f"sm_{name}" for name in re.findall(r"/cicc.* -arch compute_(\w+)", run.stderr)}
    line = re.search(r"^#\$ (.* -E .*) -o ", run.stderr, re.M)[1]
    line = line.replace('-include "cuda_runtime.h"', "-P -w")
    host = subprocess.run(line, shell=True, capture_output=True, text=True, check=False)
    macros = dict(re.findall(r'^"(\w+)" (.*)', host.stdout, re.M))
    return None if host.returncode else (targets, "cudafe++" in run.stderr, macros)


def ask_cudalint(flags, variables, way, macros):
    """The targets, and whether there is a host pass. A macro that differs ends the parse."""
    probes = [f'static_assert(same(TEXT({m}), {macros[m]}), "{m}");' for m in MACROS.split()]
    lines = [PREAMBLE, *probes, "__global__ void k() { throw 1; }"]
    Path("probe.cu").write_text("\n".join(lines))
    for name in (".cudalint.yaml", "compile_commands.json"):
        Path(name).unlink(missing_ok=True)
    entry = {"directory": os.getcwd(), "file": "probe.cu", "command": shlex.join(["nvcc", *flags])}
    if way == "configuration":
        Path(".cudalint.yaml").write_text(json.dumps({"version": 1, "flags": flags}))
    elif way == "database":
        Path("compile_commands.json").write_text(json.dumps([entry]))
    given = ["--", *flags] if way == "dashes" else []
    command = ["cudalint", "--format=json", "--checks=cuda-device-host-only", "probe.cu", *given]
    report = json.loads(subprocess.run(command, env=variables, capture_output=True).stdout)
    assert report["files"][0]["status"] == "checked" and report["findings"], (report, macros)
    export = ["cudalint", "--export-compile-commands", "probe.cu", *given]
    (exported,) = json.loads(subprocess.check_output(export, env=variables))
    stated = next(word for word in exported["arguments"] if "NVCC_FLAGS" in word)
    targets = {f"sm_{name}" for name in re.findall(r"-arch=compute_(\w+)", stated)}
    return targets, not re.search("-ptx|-cubin", stated)


def compare(chance, way):
    """False if nvcc refuses the command that was drawn."""
    drawn = [chance.choice(row) for row in FLAGS for _ in range(chance.choice([0, 0, 1, 1, 2]))]
    drawn.append(chance.choice(FLAGS[0]))
    chance.shuffle(drawn)
    parts = {name: [] for name in ("NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "file", "line")}
    for flag in drawn:
        parts[chance.choices(list(parts), [1, 1, 1, 5])[0]] += flag
    Path("flags.rsp").write_text("\n".join(parts.pop("file")))
    phase = chance.choice(["-c", "-c", "-c", "-ptx", "-fatbin"])
    flags = ["-forward-unknown-to-host-compiler", *parts.pop("line"), "-optf=flags.rsp", phase]
    variables = {name: " ".join(words) for name, words in parts.items()}
    theirs = ask_nvcc(flags, os.environ | variables)
    if theirs:
        print(way, flags, variables, repr(Path("flags.rsp").read_text()), flush=True)
        ours = ask_cudalint(flags, os.environ | variables, way, theirs[2])
        assert ours == theirs[:2], (ours, theirs)
    return bool(theirs)


# They are hidden, so that cudalint does not find them by itself.
for folder in (".one", ".two"):
    Path(folder).mkdir(exist_ok=True)
    Path(folder, "folder.h").write_text(f"#define FOLDER {folder}\n")
chance = random.Random(int(sys.argv[1]))
for number in range(int(sys.argv[2])):
    while not compare(chance, ["dashes", "configuration", "database"][number % 3]):
        pass
