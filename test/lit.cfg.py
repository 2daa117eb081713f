# ruff: noqa: F821 - lit provides `config`.
import os
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats

build, source = Path(config.build_dir), Path(config.source_dir)
config.name = "cudalint"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".test", ".cu"]
config.excludes = ["Inputs", "support", "unit"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")

nvcc = shutil.which("nvcc") or next(map(str, build.glob("cuda/nvidia/cu*/bin/nvcc")), None)
nvcc = nvcc or shutil.which("/usr/local/cuda/bin/nvcc")
tools = [str(build / "bin"), config.llvm_tools_dir]
if nvcc:
    config.available_features.add("nvcc")
    tools.append(os.path.dirname(nvcc))
config.environment["PATH"] = os.pathsep.join([*tools, os.environ["PATH"]])

if subprocess.getoutput("nvidia-smi --list-gpus").startswith("GPU "):
    config.available_features.add("gpu")
if all((build / "releases" / release).is_dir() for release in ("11.7", "11.8", "12.9")):
    config.available_features.add("old-cuda")
config.environment["CUDALINT_CACHE_DIR"] = str(build / "test" / "cache")
if shutil.which("pre-commit"):
    config.available_features.add("pre-commit")
if "SARIF_SCHEMA" in os.environ:
    config.environment["SARIF_SCHEMA"] = os.environ["SARIF_SCHEMA"]
config.environment["TIDY"] = (
    f"clang-tidy --load={build}/lib/libcudalint-tidy.so --config='{{Checks: [-*, cuda-*]}}'"
)

config.substitutions += [
    ("%tidy", config.environment["TIDY"]),
    ("%build", str(build)),
    ("%support", f"{sys.executable} {source}/test/support"),
    ("%root", str(source)),
    ("%python", sys.executable),
    # Unpacks a test's files into an empty project, and enters it.
    (
        "%project",
        "rm -rf %t && split-file %s %t && cd %t && git init -q"
        + " && echo DisableFormat: true >.clang-format",
    ),
    ("%exits", f"{source}/test/support/exits"),
]
