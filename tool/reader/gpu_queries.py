"""What Python's CUDA libraries answer when they are asked about a GPU of some architecture."""

from __future__ import annotations

from python_library import own, record
from python_values import Release, Value


def answer_for(query: str, arch: str) -> Value:
    """The value of the function or attribute that has this whole name, or None."""
    major, minor = divmod(int(arch), 10)
    pair = Release((major, minor))
    library, last = query.partition(".")[0], query.rpartition(".")[2]
    if last == "compute_capability":
        return {"cupy": own(arch), "pycuda": lambda: pair}.get(library, pair)
    return {
        "get_device_capability": lambda *_, **__: pair,
        "get_device_properties": lambda *_, **__: record(major=major, minor=minor),
        "getDeviceProperties": lambda *_: {"major": major, "minor": minor},
    }.get(last)
