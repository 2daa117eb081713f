"""What Python's CUDA libraries answer when they are asked about a GPU of some architecture."""

from __future__ import annotations

from collections.abc import Callable

from python_library import own, record
from python_values import Release, Value

# By the last part of their names. Each is given the major and the minor number.
GPU_QUERIES: dict[str, Callable[[int, int], Value]] = {
    "compute_capability": lambda major, minor: Release((major, minor)),
    "get_device_capability": lambda major, minor: lambda *_, **__: Release((major, minor)),
    "get_device_properties": lambda major, minor: lambda *_, **__: record(major=major, minor=minor),
    "getDeviceProperties": lambda major, minor: lambda *_: {"major": major, "minor": minor},
}


def answer_for(owner: str, query: str, arch: str) -> Value:
    """The value of one of GPU_QUERIES, as a member of what has the whole name `owner`."""
    answer = GPU_QUERIES[query](*divmod(int(arch), 10))
    if query == "compute_capability":
        return {"cupy": own(arch), "pycuda": lambda: answer}.get(owner.partition(".")[0], answer)
    return answer
