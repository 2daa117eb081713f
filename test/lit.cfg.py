# ruff: noqa: F821 - lit provides `config` and `lit_config`.
import os
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats

build, source = Path(config.build_dir), Path(config.source_dir)
config.name = "cudalint"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".test"]
config.excludes = ["Inputs", "support", "unit"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")

nvcc = shutil.which("nvcc") or next(map(str, build.glob("cuda/nvidia/cu*/bin/nvcc")), None)
nvcc = nvcc or shutil.which("/usr/local/cuda/bin/nvcc")
folders = [build / "bin", config.llvm_tools_dir, nvcc and os.path.dirname(nvcc)]
folders += [os.environ["PATH"], build / "test-tools/bin"]
path = config.environment["PATH"] = os.pathsep.join(map(str, filter(None, folders)))
sarif_schema = build / "test-tools/sarif-schema.json"

TOML = ("tomllib", "tomli")
installed = {
    "nvcc": nvcc,
    "old-cuda": all((build / "releases" / old).is_dir() for old in ("11.7", "11.8", "12.9")),
    "old-headers": (build / "headers/12.9").is_dir(),
    "pre-commit": shutil.which("pre-commit", path=path),
    "pytest-lsp": (build / "test-tools/bin/pytest").exists(),
    "toml": any(not subprocess.getoutput(f"python3 -Ic 'import {name}'") for name in TOML),
    "sarif-schema": sarif_schema.exists() and shutil.which("check-jsonschema", path=path),
}
config.available_features.update(feature for feature, found in installed.items() if found)
if "thorough" in lit_config.params:
    config.available_features.add("thorough")
    if missing := sorted(installed.keys() - config.available_features):
        lit_config.fatal(f"a thorough run skips no test, and lacks {', '.join(missing)}")
if subprocess.getoutput("nvidia-smi --list-gpus").startswith("GPU "):
    config.available_features.add("gpu")

config.environment["CUDALINT_CACHE_DIR"] = str(build / "test" / "cache")
config.environment["PYTHONPYCACHEPREFIX"] = str(build / "test" / "pycache")
config.environment["TIDY"] = (
    f"clang-tidy --load={build}/lib/libcudalint-tidy.so --config='{{Checks: [-*, cuda-*]}}'"
)

config.substitutions += [
    ("%tidy", config.environment["TIDY"]),
    ("%build", str(build)),
    ("%support", f"{sys.executable} {source}/test/support"),
    ("%root", str(source)),
    ("%python", sys.executable),
    ("%sarif-schema", str(sarif_schema)),
    ("%features", " ".join([*installed, "gpu"])),
    # Unpacks a test's files into an empty project, and enters it.
    (
        "%project",
        "rm -rf %t && split-file %s %t && cd %t && git init -q"
        + " && echo DisableFormat: true >.clang-format",
    ),
    ("%exits", f"{source}/test/support/exits"),
]
