"""The signs by which text is taken for CUDA source, and code for worth following."""

from __future__ import annotations

import ast
import re
from functools import cache

from text import HOLE

# The functions that compile, with their parameters in order.
PARAMETERS = {
    "load_inline": "name cpp_sources cuda_sources functions extra_cflags extra_cuda_cflags",
    "RawKernel": "code name options backend",
    "RawModule": "",
    "compile_with_cache": "source options",
    "SourceModule": "source nvcc options keep no_extern_c arch code cache_dir include_dirs",
    "Program": "code code_type options",
    "nvrtcCreateProgram": "src name count headers names",
    "nvrtcCompileProgram": "program count options",
}
TELLING = re.compile(r"__global__|__device__|\.cuh?\b")
STARTS_SOURCE = re.compile(
    r"\s*(\x01|__\w+__|(extern|template|typedef|using|namespace|struct|class|enum|static|inline"
    r"|const|constexpr)\b)"
)


def is_source(text: str) -> bool:
    """Whether a text is declarations from end to end, and defines a kernel."""
    code = re.sub(
        r'(?m)//.*|/\*[\s\S]*?\*/|^[ \t]*#[ \t]*[a-z]+(.*\\\n)*.*|"(\\.|[^"\\\n])*"', "", text
    )
    return bool(
        re.search(r"__global__[^;{}]*\)\s*\{", code)
        and STARTS_SOURCE.match(code)
        and code.rstrip().endswith(("}", ";", HOLE))
        and code.count("{") == code.count("}")
    )


@cache
def names_in(node: ast.AST) -> set[str]:
    """With "RawKernel" for a string that has device code, or names a file of it."""
    return {
        getattr(each, "id", None)
        or getattr(each, "attr", None)
        or "RawKernel" * bool(isinstance(each, ast.Constant) and TELLING.search(str(each.value)))
        for each in ast.walk(node)
    }


def leads_to_kernel(node: ast.AST, telling: set[str]) -> bool:
    return not telling.isdisjoint(names_in(node))


def telling_names(trees: list[ast.Module]) -> set[str]:
    """The compilers' names, and those of all that is defined with the help of one of these."""
    telling = {*PARAMETERS, "DynamicSourceModule"}
    defined: list[tuple[set[str], ast.AST]] = []
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            defined.append(({node.name}, node))
        elif isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            defined.append((names_in(targets[0]) - {"", "self"}, node.value))
        elif isinstance(node, ast.alias) and node.name in PARAMETERS:
            telling.add(node.asname or node.name)
    while more := [n for n, node in defined if not n <= telling and leads_to_kernel(node, telling)]:
        telling.update(*more)
    return telling
