"""The verifier on a real GPU of sm_80 or newer. Run with scripts/test-gpu.

Inputs/fixed is what `cudalint --fix --unsafe-fixes` makes of Inputs/faulty;
../fixed-inputs.test keeps it so."""

import json
import os
import shutil
import signal
import struct
import subprocess
from typing import Any

from support import INPUTS, GpuTest

FAULTY, FIXED = INPUTS / "faulty", INPUTS / "fixed"


def npy(values: list[float]) -> bytes:
    header = repr({"descr": "<f4", "fortran_order": False, "shape": (len(values),)})
    start = b"\x93NUMPY\1\0" + struct.pack("<H", 118) + header.ljust(117).encode() + b"\n"
    return start + struct.pack(f"<{len(values)}f", *values)


class VerifierTest(GpuTest):
    def verify(self, status: int, *arguments: object) -> None:
        self.result = self.report(status, "cudalint-verify", *arguments)

    def expect(
        self, name: str, arch: str | None, status: str, text: str = "", before: bool = False
    ) -> str:
        """Checks a cell of the last report, and returns its detail and log."""
        key = (name, arch, before)
        cells = [c for c in self.result["results"] if (c["name"], c["arch"], c["before"]) == key]
        self.assertEqual(len(cells), 1, self.result)
        found: str = f"{cells[0]['detail']}\n{cells[0]['log']}"
        self.show(f"{name} {arch or 'host'}{' before' * before}: {cells[0]['status']}", found)
        self.assertEqual(cells[0]["status"], status, found)
        self.assertRegex(found, text or ".*")
        return found

    def spec(self, *kernels: dict[str, Any]) -> str:
        self.write("spec.json", json.dumps({"version": 1, "kernels": kernels}))
        return "--spec=spec.json"


class Fixes(VerifierTest):
    def test_throwing_fallback(self) -> None:
        name = "throwing_fallback.cu"
        self.verify(1, "--arch=75,80", FAULTY / name)
        self.verify(0, "--arch=75,80", FIXED / name, "--against", FAULTY / name)
        self.expect("build", "sm_75", "failed", "exception handling", before=True)
        self.expect("build", "sm_75", "compiled-only", "builds now, and did not before")
        self.expect("warp_sum", "sm_75", "unsupported", "warp_sum needs sm_80")
        self.expect("warp_sum", "sm_80", "passed", "same output as before")

    def test_pointer_as_optimisation_level(self) -> None:
        name = "level_pointer.cpp"
        self.verify(
            0, "--program", FIXED / name, "--against", FAULTY / name, "--expect-output=answer is 42"
        )
        self.expect("program", None, "failed", "CUDA_ERROR_INVALID_PTX", before=True)
        self.expect("program", None, "passed", "the answer is 42")

    def test_missing_log(self) -> None:
        name = "missing_log.cpp"
        expected = ["--expect-exit=1", "--expect-output=requires .target sm_80"]
        self.verify(0, "--program", FIXED / name, "--against", FAULTY / name, *expected)
        earlier = self.expect("program", None, "failed", before=True)
        self.assertEqual(earlier.splitlines()[1:], ["CUDA_ERROR_INVALID_PTX"])
        self.expect("program", None, "passed", "ptxas.*'redux' requires .target sm_80")

    def test_changed_output_against_a_revision(self) -> None:
        self.write("k.cu", '#include "step.h"\n__global__ void k(int *p) { *p += STEP; }\n')
        self.write("step.h", "#define STEP 1\n")
        for words in ("init -q", "add .", "-c user.name=a -c user.email=a@b commit -qm first"):
            subprocess.run(["git", *words.split()], cwd=self.folder, check=True)
        self.write("step.h", "#define STEP 2\n")
        self.verify(1, "--arch=75", "k.cu", "--against=HEAD")
        self.expect("k", "sm_75", "failed", "where the earlier version has")


class Faults(VerifierTest):
    def test_fallback_branches(self) -> None:
        self.verify(1, "--arch=75,80", INPUTS / "branches.cu")
        self.expect("right", "sm_75", "passed", "2 branches agree")
        self.expect("wrong", "sm_75", "failed", r"out\[0\] is \d+ where sm_80 has \d+")
        self.expect("empty", "sm_75", "failed", "writes nothing")
        self.expect("traps", "sm_75", "unsupported", "needs sm_80")
        self.expect("crashes", "sm_75", "failed", "CUDA_ERROR_ILLEGAL_ADDRESS")
        self.expect("wrong", "sm_80", "passed")

    def test_traps_under_a_spec(self) -> None:
        source = INPUTS / "traps.cu"
        launch = {"name": "asserts", "grid": 1, "block": 1}
        spec = self.spec(
            {**launch, "arguments": [{"count": 1}, 2]},
            {**launch, "arguments": [{"count": 1}, 3]},
            {**launch, "name": "never", "arguments": [{"count": 1, "expect": [1]}]},
        )
        self.verify(1, "--arch=75,80", spec, source)
        self.expect("asserts", "sm_75", "failed", "traps")
        self.expect("never", "sm_80", "failed", "traps on every branch")

    def test_each_fault_costs_one_result(self) -> None:
        self.verify(1, "--arch=75", "--timeout=2", INPUTS / "faults.cu")
        self.expect("before_start", "sm_75", "failed", r"out of bounds: out\[-1\]")
        self.expect("endless", "sm_75", "failed", "does not end within 2 s")
        self.expect("past_end", "sm_75", "needs-a-spec", r"writes out\[224\] when n is 224")
        self.expect("sound", "sm_75", "passed")

    def test_a_hang_that_rests_on_a_guess(self) -> None:
        loop = "for (int s = start; s < n; s *= 2) out[s & 31] = s;"
        self.write("k.cu", f"__global__ void k(volatile int *out, int start, int n) {{ {loop} }}")
        self.verify(2, "--arch=75", "--timeout=2", "k.cu")
        self.expect("k", "sm_75", "needs-a-spec", "does not end")

    def test_write_past_the_end(self) -> None:
        launch = {"name": "past_end", "grid": 1, "block": 128, "arguments": [{"count": 100}, 100]}
        self.verify(1, "--arch=75", "--kernel=past_end", self.spec(launch), INPUTS / "faults.cu")
        self.expect("past_end", "sm_75", "failed", r"out\[100\] is past its 100 elements")

    def test_sanitizer(self) -> None:
        if not shutil.which("compute-sanitizer"):
            self.skipTest("no compute-sanitizer on PATH")
        data = {"count": 100}
        spec = self.spec(
            {"name": "reads_past_end", "grid": 1, "block": 128, "arguments": [data, data, 100]},
            {"name": "sound", "grid": 1, "block": 128, "arguments": [data, 100]},
        )
        kernels = ["--kernel=reads_past_end", "--kernel=sound"]
        self.verify(1, "--arch=75", "--sanitize", *kernels, spec, INPUTS / "faults.cu")
        self.expect("reads_past_end", "sm_75", "failed", "Invalid __global__ read")
        self.expect("sound", "sm_75", "passed")

    def test_buffers_larger_than_the_gpu(self) -> None:
        self.write("k.cu", "struct S { int *p[256]; };\n__global__ void k(S s) { *s.p[0] = 1; }\n")
        buffers = {"fields": [{"type": "i32", "count": 1 << 30}] * 256}
        spec = self.spec({"name": "k", "grid": 1, "block": 1, "arguments": [buffers]})
        self.verify(2, "--arch=75", spec, "k.cu")
        self.expect("k", "sm_75", "not-run", r"the GPU has \d+ MiB free")


class Terminal(VerifierTest):
    def test_progress_and_ctrl_c_in_an_endless_kernel(self) -> None:
        screen, terminal = os.openpty()
        self.addCleanup(os.close, screen)
        options = ["--arch=75", "--kernel=endless", "--timeout=60"]
        command = subprocess.Popen(
            ["cudalint-verify", *options, INPUTS / "faults.cu"],
            env={**os.environ, "TMPDIR": str(self.folder)},
            stderr=terminal,
        )
        os.close(terminal)
        shown = b""
        while b"running kernel 1 of 1" not in shown:
            shown += os.read(screen, 100)
        with self.assertRaises(subprocess.TimeoutExpired):
            command.wait(3)
        command.send_signal(signal.SIGINT)
        self.assertEqual(command.wait(20), -signal.SIGINT)
        self.assertEqual(os.listdir(self.folder), [])
        self.verify(0, "--arch=75", "--kernel=sound", INPUTS / "faults.cu")


class Inputs(VerifierTest):
    def test_no_harness(self) -> None:
        for compiler in ([], ["--nvrtc"]):
            self.verify(0, *compiler, "--instantiate=square<__half>", INPUTS / "ordinary.cu")
            for name in ("axpy", "square<__half>", "transpose", "reverse"):
                self.expect(name, "sm_75", "passed")
            self.expect("bump", "sm_75", "needs-a-spec", "cannot guess 'span'")
            # No GPU runs the code that is specific to two architectures.
            statuses = {c["status"] for c in self.result["results"] if c["name"] == "axpy"}
            self.assertEqual(statuses, {"passed", "compiled-only"})
        self.assertRegex(self.result["gpu"]["arch"], r"sm_\d+")
        self.assertRegex(self.result["driver"]["cuda"], r"\d+\.\d+")

    def test_a_kernel_that_needs_a_spec_verifies_nothing(self) -> None:
        self.verify(2, "--arch=75", "--kernel=bump", INPUTS / "ordinary.cu")

    def test_function_from_another_file(self) -> None:
        self.write("k.cu", "__device__ int f();\n__global__ void k(int *p) { *p = f(); }\n")
        self.verify(2, "--arch=75", "k.cu", "--", "-rdc=true")
        self.expect("k", "sm_75", "not-run", r"needs 'f\(\)' from another")

    def test_drafted_spec_runs(self) -> None:
        common = ["--arch=75", "--kernel=axpy", "--spec=spec.json", str(INPUTS / "ordinary.cu")]
        subprocess.run(["cudalint-verify", "--init", *common], cwd=self.folder, check=True)
        self.verify(0, *common)
        self.expect("axpy", "sm_75", "passed", "ran as its spec says")

    def test_plan_carries_spec_and_arrays(self) -> None:
        (self.folder / "x.npy").write_bytes(npy([1, 2, 3]))
        (self.folder / "y.npy").write_bytes(npy([3, 5, 7.01]))
        y = {"count": 3, "fill": 1, "expect": "y.npy"}
        axpy = {"name": "axpy", "grid": 1, "block": 32, "arguments": [2, {"data": "x.npy"}, y, 3]}
        span = [{"type": "i32", "data": [1, 2], "expect": [11, 12]}, {"type": "i32", "value": 2}]
        bump = {"name": "bump", "grid": 1, "block": 32, "arguments": [{"fields": span}]}
        bump["variables"] = [{"name": "increment", "type": "i32", "data": [10]}]
        source = shutil.copy(INPUTS / "ordinary.cu", self.folder)
        spec = self.spec({**axpy, "tolerance": {"absolute": 0.1}}, bump)
        self.verify(0, "--arch=75", spec, "--write-plan=plan.json", source)
        self.verify(1, "--plan=plan.json", "--kernel=axpy", self.spec(axpy))
        self.expect("axpy", "sm_75", "failed", r"y\[2\] is 7 where the spec has 7.01")

        for name in ("ordinary.cu", "spec.json", "x.npy", "y.npy"):
            (self.folder / name).unlink()
        self.verify(0, "--plan=plan.json", "--cuda-path=/nonexistent")
        self.expect("axpy", "sm_75", "passed", "ran as its spec says")
        self.expect("bump", "sm_75", "passed", "ran as its spec says")

    def test_ptx_and_the_drivers_log(self) -> None:
        ptx = """.version 7.0
.target sm_75
.address_size 64
.visible .entry store(.param .u64 out) {
  .reg .u64 %address;
  ld.param.u64 %address, [out];
  cvta.to.global.u64 %address, %address;
  st.global.u32 [%address], 42;
  ret;
}
"""
        self.verify(0, self.write("good.ptx", ptx))
        self.expect("store", "sm_75", "passed")
        # With no ptxas to object first, the driver's log has the cause.
        self.verify(1, "--cuda-path=/nonexistent", self.write("bad.ptx", ptx.replace("ret", "rte")))
        self.expect("store", "sm_75", "failed", "(?s)CUDA_ERROR_INVALID_PTX.*line 9.*rte")
