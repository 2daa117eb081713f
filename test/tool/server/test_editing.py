import contextlib
import json
import os
import random
import signal
import subprocess

import pytest

HOST_ONLY, OPTION_VALUE = "cuda-device-host-only", "cuda-jit-option-value"
CLEAN = "#include <stdexcept>\n__global__ void scale(int *out) {\n  *out = 1;\n}\n"
THROWS = CLEAN.replace("*out = 1;", "throw 1;")
GUARDED = """\
__global__ void scale(int *out) {
#if __CUDA_ARCH__ >= 800
  *out = 1;
#else
  throw 1;
#endif
}
"""
LOADER = """\
#include <cuda.h>
CUresult load(CUmodule *module, const char *ptx) {
  unsigned level = 3;
  CUjit_option keys[] = {CU_JIT_OPTIMIZATION_LEVEL};
  void *values[] = {nullptr};
  return cuModuleLoadDataEx(module, ptx, 1, keys, values);
}
"""


@pytest.mark.parametrize("profile", ["neovim", "emacs", "visual-studio-code"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
async def test_a_finding_comes_with_an_edit_and_goes_with_its_fix(editor, profile, ending):
    await editor.start("--checks=-cuda-jit-error-log", profile=profile)
    text = LOADER.replace("\n", ending)
    editor.open("load.cpp", text)
    await editor.sees("load.cpp")
    editor.change("load.cpp", text.replace("nullptr", "&level"))
    (found,) = await editor.sees("load.cpp", OPTION_VALUE)
    assert str(found.range) == "4:20-4:26"
    assert found.related_information[0].location.range.start.line == 3
    await editor.apply("load.cpp", found, "Fix: ")
    await editor.sees("load.cpp")
    fixed = editor.texts["load.cpp"]
    assert "level" in fixed.splitlines()[-3] and "&level" not in fixed
    assert fixed.count("\n") == fixed.count(ending)
    assert not (editor.root / "load.cpp").exists()


async def test_nolint(editor):
    await editor.start()
    editor.open("a.cu", THROWS)
    (found,) = await editor.sees("a.cu", HOST_ONLY)
    await editor.apply("a.cu", found, "Add NOLINT")
    await editor.sees("a.cu")
    assert f"  throw 1; // NOLINT({HOST_ONLY})\n" in editor.texts["a.cu"]


async def test_one_target_comes_first(editor):
    await editor.start()
    editor.open("a.cu", GUARDED.replace("*out = 1;", "throw 2;"))
    both = await editor.sees("a.cu", HOST_ONLY, HOST_ONLY)
    assert both[1].data["archs"] == ["sm_75"]
    assert "sm_75" in both[1].message


async def test_a_resumed_parse_agrees_with_the_command(editor):
    await editor.start()
    pick = random.Random(1)
    pieces = ["  *out = 1;\n", "  throw 1;\n", "\n\n", "  // é\n", "#include <climits>\n"]
    editor.open("a.cu", CLEAN)
    await editor.sees("a.cu")
    for step in range(12):
        # One text outgrows the room that the paused parse has.
        body = "".join(pick.choices(pieces, k=6)) + " " * 40_000 * (step == 8)
        text = CLEAN.replace("  *out = 1;\n", body)[: -(step % 2) or None]
        editor.change("a.cu", text)
        command = ["cudalint", "--format=json", "--stdin-filename=a.cu"]
        report = subprocess.run(command, input=text.encode(), cwd=editor.root, capture_output=True)
        expected = json.loads(report.stdout)["findings"]
        shown = await editor.sees("a.cu", *(each["check"] for each in expected))
        assert [each.range.start.line + 1 for each in shown] == [each["line"] for each in expected]


async def test_a_burst_of_edits_ends_in_the_last(editor):
    await editor.start()
    editor.open("a.cu", CLEAN)
    for count in range(100):
        editor.change("a.cu", "\n" * count + THROWS)
    (found,) = await editor.sees("a.cu", HOST_ONLY)
    assert found.range.start.line == 101
    assert len(editor.published) < 100


async def test_an_unsaved_header_reaches_its_includer(editor):
    await editor.start()
    header = "template <class T> __device__ void set(T *out) {\n  *out = 1;\n}\n"
    source = '#include "set.cuh"\n__global__ void run(int *out) { set(out); }\n'
    editor.save("set.cuh", header)
    editor.save("a.cu", source)
    editor.open("a.cu", source)
    editor.open("set.cuh", header)
    await editor.sees("set.cuh")
    editor.change("set.cuh", header.replace("*out = 1;", "throw 1;"))
    (own,) = await editor.sees("set.cuh", HOST_ONLY)
    (seen,) = await editor.sees("a.cu", HOST_ONLY)
    assert own.range.start.line == 1
    assert seen.message.startswith("in set.cuh:2: ")
    editor.close("set.cuh")
    await editor.sees("a.cu")


async def test_a_kernel_in_python(editor):
    await editor.start()
    text = f'import cupy\nkernel = cupy.RawKernel(r"""\n{GUARDED}""", "scale")\n'
    editor.open("a.py", text)
    (found,) = await editor.sees("a.py", HOST_ONLY)
    assert found.range.start.line == 6
    assert "sm_75" in await editor.hover("a.py", 5, 1)
    await editor.apply("a.py", found, "Add NOLINT")
    await editor.sees("a.py")


async def test_hover(editor):
    await editor.start()
    editor.open("a.cu", GUARDED)
    taken, other = (await editor.hover("a.cu", 1, 5)).splitlines()
    assert "sm_80" in taken and "sm_75" not in taken
    assert other.endswith("else: sm_75, the host")
    row = await editor.hover("a.cu", 0, 18)
    editor.save("a.cu", GUARDED)
    command = ["cudalint", "--support-matrix", "--format=markdown", "a.cu"]
    assert row == subprocess.check_output(command, cwd=editor.root, text=True)


@pytest.mark.parametrize(
    ("offered", "column"), [(None, 10), (["utf-8", "utf-16"], 14), (["other", "utf-32"], 9)]
)
async def test_columns(editor, offered, column):
    answer = await editor.start(encodings=offered)
    assert answer.capabilities.position_encoding in (offered or ["utf-16"])
    editor.open("a.cu", THROWS.replace("throw", "/*€😀*/ throw"))
    (found,) = await editor.sees("a.cu", HOST_ONLY)
    assert found.range.start.character == column


async def test_it_follows_the_files_on_the_disk(editor):
    await editor.start()
    editor.save("limit.h", "#define LIMIT 700\n")
    editor.open("a.cu", '#include "limit.h"\n' + GUARDED.replace("800", "LIMIT + MORE"))
    await editor.sees("a.cu")
    editor.save("limit.h", "#define LIMIT 800\n")
    await editor.sees("a.cu", HOST_ONLY)
    editor.save(".cudalint.yaml", "architectures: [80]\n")
    await editor.sees("a.cu")
    entry = {"directory": str(editor.root), "file": "a.cu", "command": "nvcc -DMORE=100 -c a.cu"}
    editor.save("compile_commands.json", json.dumps([entry]))
    await editor.sees("a.cu", HOST_ONLY)
    editor.save(".cudalint.yaml", "architectures: [\n")
    (failure,) = await editor.sees("a.cu", "failed")
    assert ".cudalint.yaml" in failure.message
    editor.save(".cudalint.yaml", "excludes: [a.cu]\n")
    await editor.sees("a.cu")


async def test_the_database_may_change_while_nothing_is_open(editor):
    await editor.start()
    for value, codes in [("throw 1", [HOST_ONLY]), ("", [])]:
        entry = {"directory": str(editor.root), "file": "a.cu"}
        entry["arguments"] = ["nvcc", f"-DWORK={value}", "-c", "a.cu"]
        editor.save("compile_commands.json", json.dumps([entry]))
        editor.open("a.cu", CLEAN.replace("*out = 1;", "WORK; throw 2;"))
        await editor.sees("a.cu", HOST_ONLY, *codes)
        editor.close("a.cu")


async def test_a_file_may_be_open_through_a_link_too(editor):
    await editor.start()
    editor.save("a.cu", CLEAN)
    (editor.root / "link.cu").symlink_to("a.cu")
    editor.open("a.cu", CLEAN)
    editor.open("link.cu", CLEAN)
    editor.close("link.cu")
    editor.change("a.cu", THROWS)
    await editor.sees("a.cu", HOST_ONLY)


async def test_it_says_what_it_could_not_check(editor):
    await editor.start()
    (editor.root / "below").mkdir()
    editor.open("a.cu", '#include "below/later.h"\n' + CLEAN)
    (gap,) = await editor.sees("a.cu", "partial")
    assert "later.h" in gap.message
    editor.save("below/later.h", "")
    await editor.sees("a.cu")


async def test_it_survives_its_workers(editor):
    await editor.start()
    editor.open("a.cu", CLEAN)
    await editor.sees("a.cu")
    assert editor.workers()
    for worker in editor.workers():
        with contextlib.suppress(ProcessLookupError):
            os.kill(worker, signal.SIGKILL)
    editor.change("a.cu", THROWS)
    await editor.sees("a.cu", HOST_ONLY)
    editor.change("a.cu", THROWS + "#pragma clang __debug crash\n")
    (failure,) = await editor.sees("a.cu", "failed")
    assert "crashed" in failure.message
    editor.change("a.cu", CLEAN)
    await editor.sees("a.cu")


async def test_a_run_has_a_time_limit(editor):
    await editor.start("--timeout=1")
    os.mkfifo(editor.root / "endless")
    editor.open("a.cu", '#define NAME "endless"\n#include NAME\n' + CLEAN)
    (failure,) = await editor.sees("a.cu", "failed")
    assert "--timeout" in failure.message
