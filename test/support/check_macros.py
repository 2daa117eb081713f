"""Compares cudalint's macros with those of `nvcc -E`.

check_macros.py ARCH [NVCC-FLAGS]
"""

import json
import re
import subprocess
import sys
from pathlib import Path

arch, flags = sys.argv[1], sys.argv[2:]
flags.append(f"-gencode=arch=compute_{arch},code=sm_{arch}")
Path("empty.cu").touch()
dump = subprocess.check_output(["nvcc", *flags, "-E", "-Xcompiler=-dM", "empty.cu"], text=True)
theirs = dict(re.findall(r"^#define (\w+) (\d+)L?$", dump, re.M))
of_interest = re.compile(r"__(CUDA|NVCC)|CUDA_(DOUBLE|API_PER)|__GNUC__|__cplusplus")
names = set(filter(of_interest.match, theirs))
assert "__CUDA_ARCH__" in names and "__CUDACC_VER_BUILD__" in names
names |= {"__clang__", "__CUDA__", "__NVPTX__", "__CUDACC_RDC__", "__CUDACC_DEBUG__"}
names |= {"__CUDA_ARCH_SPECIFIC__", "__CUDA_ARCH_FAMILY_SPECIFIC__", "__CUDA_ARCH_FEAT_SM90_ALL"}
names |= {"__CUDACC_EXTENDED_LAMBDA__", "__CUDACC_RELAXED_CONSTEXPR__"}

# Each macro that differs from nvcc's exposes a throw.
conditions = {name: f"defined({name})" for name in names}
conditions |= {name: f"!defined({name}) || {name} != {theirs[name]}" for name in names & {*theirs}}
probes = [f"#if {test}\nthrow 0; // {name}\n#endif" for name, test in conditions.items()]
lines = "\n".join(["__global__ void probe() {", *probes, "throw 0; // control", "}"]).split("\n")
Path("probe.cu").write_text("\n".join(lines))
command = ["cudalint", "--format=json", "--checks=cuda-device-host-only", f"--arch={arch}"]
run = subprocess.run([*command, "probe.cu", "--", *flags], stdout=subprocess.PIPE, check=False)
exposed = [lines[f["line"] - 1].split()[-1] for f in json.loads(run.stdout)["findings"]]
assert exposed == ["control"], exposed
