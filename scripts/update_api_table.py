#!/usr/bin/env python3
"""Writes analysis/toolkit/ApiTable.txt from the real headers of CUDA's releases.

It takes the releases that the table has and those that are named, as in
`scripts/update_api_table.py 13.6`. Their headers come from NVIDIA's wheels, and from conda-forge
where a wheel lacks some.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TABLE = ROOT / "analysis/toolkit/ApiTable.txt"
PREFACE = """\
# Written by scripts/update_api_table.py. Each column stands for one release, and has an x if that
# has the name or the overload. ApiKeys.h explains the overloads' shapes.
"""
# The headers whose declarations are listed, and those of which only the presence is.
READ = """
    cuda_runtime.h cuda.h cudaTypedefs.h nvrtc.h cuda_fp*.h cuda_bf16.h cuda_occupancy.h
    cuda_pipeline.h cuda_awbarrier.h mma.h math_constants.h cuComplex.h crt/device_fp*.h
    cufft.h cufftXt.h cooperative_groups.h cooperative_groups/*.h
    cub/*.cuh cub/block/*.cuh cub/warp/*.cuh cub/device/*.cuh cub/thread/*.cuh cub/iterator/*.cuh
    cub/grid/*.cuh cub/agent/*.cuh cub/device/dispatch/*.cuh
    thrust/*.h thrust/iterator/*.h thrust/random/*.h thrust/mr/*.h thrust/async/*.h
    thrust/type_traits/*.h thrust/system/cuda/*.h cuda/* cuda/std/*
"""
PRESENT = "*.h *.hpp"
# For some releases, these are in wheels that are not installed.
ELSEWHERE = {"fatbinary_section.h", "nvJitLink.h", "nvPTXCompiler.h"}


def install(release: str, folder: Path) -> Path:
    """Returns the toolkit's root."""
    is_split = release < "13"
    root = folder / ("nvidia" if is_split else f"nvidia/cu{release.split('.')[0]}")
    if not root.exists():
        compiler = "nvcc" if is_split else "crt"
        wheels = f"cuda-toolkit[cudart,cccl,nvrtc,cufft,{compiler}]=={release}.*"
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
        subprocess.run([*pip, "--target", folder, wheels], check=True)
    cccl = root / "cuda_cccl/include"
    if is_split and not (cccl / "cuda/std/type_traits").exists():
        conda = ["micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge"]
        packages = ["cuda-cccl", f"cuda-version={release}"]
        subprocess.run([*conda, "--prefix", folder / "conda", *packages], check=True)
        shutil.copytree(next(folder.glob("conda/targets/*/include")), cccl, dirs_exist_ok=True)
    return root


def headers_in(root: Path, patterns: str) -> list[str]:
    folders = [root / "include", root / "include/cccl", *root.glob("cu*/include")]
    return [
        str(path.relative_to(folder))
        for pattern in patterns.split()
        for folder in folders
        for path in sorted(folder.glob(pattern))
        if path.is_file() and not path.name.startswith("_") and path.name not in ELSEWHERE
    ]


def scan(scanner: Path, root: Path) -> set[str]:
    """What the toolkit at `root` offers, as tool/api-scan/ApiScan.h words it."""
    with tempfile.NamedTemporaryFile("w", suffix=".cu") as source:
        source.write("#define LIBCUDACXX_ENABLE_EXPERIMENTAL_MEMORY_RESOURCE\n")
        source.writelines(f"#include <{header}>\n" for header in headers_in(root, READ))
        source.flush()
        lines = subprocess.check_output([scanner, root, source.name], text=True).splitlines()
    return {*lines, *(f"name <{header}>" for header in headers_in(root, READ + PRESENT))}


def releases_of_member(releases: set[int], listed: set[int], absent: set[int]) -> set[int]:
    """Adds the releases whose class is `absent` if the nearest that is `listed` has the member.

    Such a class may only have had another tag, behind the same typedef.
    """
    return releases | {
        index for index in absent if min(listed, key=lambda other: abs(other - index)) in releases
    }


def tabulate(scans: list[set[str]]) -> list[str]:
    """The lines for what differs."""
    everywhere = set(range(len(scans)))
    found: dict[str, set[int]] = defaultdict(set)
    for index, facts in enumerate(scans):
        for fact in facts:
            found[fact].add(index)
    values: dict[str, list[str]] = defaultdict(lambda: ["-"] * len(scans))
    shapes: dict[str, dict[str, set[int]]] = defaultdict(dict)
    names: dict[str, set[int]] = {}
    for fact, releases in sorted(found.items()):
        kind, key, *rest = fact.split()
        if kind == "value":
            for index in releases:
                values[key][index] = rest[0]
        elif kind == "call":
            shapes[key][rest[0]] = releases
        elif kind == "name":
            names[key] = releases
            owner = key.rpartition("::")[0]
            if listed := found.get(f"class {owner}"):
                present = found[f"name {owner}"]
                # Where a class's members are unknown, none counts as absent.
                names[key] = releases_of_member(releases, listed, everywhere - present)
                names[key] |= present - listed

    def columns(releases: set[int]) -> str:
        return "".join("x" if index in releases else "." for index in sorted(everywhere))

    lines = [f"value {macro} {' '.join(row)}" for macro, row in values.items()]
    for key, releases in names.items():
        callable_in = set().union(*shapes[key].values())
        changes = any(those != callable_in for those in shapes[key].values())
        if changes or releases != everywhere:
            lines.append(f"name {columns(releases)} {key}")
        if changes:
            lines += [
                f"call {columns(those)} {key} {shape}" for shape, those in shapes[key].items()
            ]
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("releases", nargs="*", help="to add, as in 13.6")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--headers", type=Path, default=ROOT / "build/headers")
    given = parser.parse_args()
    known = next(line for line in TABLE.read_text().splitlines() if line.startswith("release"))
    releases = sorted(
        {*known.split()[1:], *given.releases}, key=lambda name: [*map(int, name.split("."))]
    )
    subprocess.run(["cmake", "--build", given.build, "--target", "cudalint-scan-api"], check=True)
    roots = [install(release, given.headers / release) for release in releases]
    with ThreadPoolExecutor(2) as pool:
        scans = list(
            pool.map(lambda root: scan(given.build / "bin/cudalint-scan-api", root), roots)
        )
    lines = [f"release {' '.join(releases)}", *tabulate(scans)]
    TABLE.write_text(PREFACE + "".join(f"{line}\n" for line in lines))


if __name__ == "__main__":
    main()
