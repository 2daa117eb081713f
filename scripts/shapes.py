"""Generated projects that grow in one way each, for benchmark.py --scaling."""

from collections.abc import Callable
from dataclasses import dataclass

Files = dict[str, str]


@dataclass(frozen=True)
class Shape:
    name: str
    # The smaller of the two sizes. The other is ten times that.
    size: int
    files: Callable[[int], Files]


def repeat(count: int, text: str) -> str:
    """`text` once for each number, which stands for `@`."""
    return "".join(text.replace("@", str(n)) for n in range(count))


KERNEL = """
__device__ int step@(int x) {
#if __CUDA_ARCH__ >= 800
  return __reduce_add_sync(~0u, x + @);
#else
  return __shfl_xor_sync(~0u, x, 1) + @;
#endif
}
__global__ void kernel@(int *out) { out[threadIdx.x] = step@(out[0]); }
void launch@(int *out) { kernel@<<<1, 32>>>(out); }
"""
GUARDED = "__global__ void k@(int *p) {\n#if __CUDA_ARCH__ >= 800\n  BODY;\n#endif\n}\n"


def findings(body: str) -> Callable[[int], Files]:
    return lambda count: {"a.cu": repeat(count, GUARDED.replace("BODY", body))}


def chain(code: str, source: bool) -> Callable[[int], Files]:
    """Each header includes the one before. The outermost file includes them all, in order."""

    def files(count: int) -> Files:
        made = {
            f"h{n}.h": "#pragma once\n"
            + (f'#include "h{n - 1}.h"\n' if n else "")
            + code.replace("@", str(n))
            for n in range(count)
        }
        return made | {"a.cu" if source else "all.h": repeat(count, '#include "h@.h"\n')}

    return files


LOADER = """
void load@(CUmodule *module, const char *ptx, int mode, const bool *on) {
  unsigned level = 3, count = 0;
  CUjit_option keys[100000];
  void *values[100000];
  STEPS
  keys[count] = CU_JIT_OPTIMIZATION_LEVEL;
  values[count++] = &level;
  cuModuleLoadDataEx(module, ptx, count, keys, values);
}
"""
OPTION = "{ keys[count] = CU_JIT_MAX_REGISTERS; values[count++] = (void *)(@ + 16L); }\n"


def loader(step: str) -> Callable[[int], Files]:
    """One faulty load, after many steps."""
    function = "#include <cuda.h>" + LOADER.replace("@", "")
    return lambda count: {"a.cpp": function.replace("STEPS", repeat(count, step) + ";")}


def loaders(count: int) -> Files:
    return {"a.cpp": "#include <cuda.h>" + repeat(count, LOADER.replace("STEPS", ""))}


SHAPES = [
    Shape("Files of 10 kernels", 100, lambda n: {f"{i}.cu": repeat(10, KERNEL) for i in range(n)}),
    Shape("Kernels in a file", 1000, lambda n: {"a.cu": repeat(n, KERNEL)}),
    Shape("Empty kernels in a file", 2000, findings("*p = 1")),
    Shape("Throws in a file", 2000, findings("throw 1")),
    Shape("Suppressed throws in a file", 2000, findings("throw 1; // NOLINT")),
    Shape("Faulty asm statements in a file", 1000, findings('asm("elect.sync _|p, @;")')),
    Shape("A chain of device headers", 500, chain("__device__ inline void f@() {}\n", True)),
    Shape("A chain of plain headers", 500, chain("int f@();\n", False)),
    Shape("Faulty loads in a file", 300, loaders),
    Shape("JIT options in an else-if chain", 100, loader(f"if (mode == @) {OPTION} else ")),
    Shape("Conditional JIT options", 100, loader(f"if (on[@]) {OPTION}")),
    Shape("Loops before a load", 300, loader("for (int i = 0; i < mode; ++i) level += on[i];\n")),
]
