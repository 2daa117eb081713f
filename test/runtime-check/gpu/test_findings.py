"""`verify --findings` and the limit on registers, on a real GPU with compute-sanitizer."""

import json
import shutil
from typing import Any

from support import INPUTS, GpuTest

SOURCE = (INPUTS / "hazards.cu").read_text()
OPEN, UNKNOWN = {"kind": "buffer"}, {"kind": "unknown"}


def integer(value: int) -> dict[str, Any]:
    return {"kind": "integer", "value": value}


def sized(elements: int) -> dict[str, Any]:
    return {"kind": "buffer", "elements": elements}


def place(comment: str) -> dict[str, Any]:
    line = SOURCE[: SOURCE.index(f"// {comment}\n")].count("\n") + 1
    return {"path": "k.cu", "line": line, "column": 3}


def finding(comment: str, kernel: str, hazard: str, threads: int, *arguments: Any) -> Any:
    witness = {"source": "k.cu", "kernel": kernel, "symbol": "", "hazard": hazard}
    launch = {"grid": [1, 1, 1], "block": [threads, 1, 1], "shared_bytes": 0}
    return {
        **place(comment),
        "check": f"cuda-kernel-{hazard}",
        "archs": [],
        "notes": [],
        "witness": {**witness, **launch, "arguments": arguments},
    }


REVERSE = finding("load", "reverse<64>", "race", 64, OPEN, OPEN)
BENIGN = finding("benign", "benign", "race", 64, OPEN, UNKNOWN, integer(0))
COPY = finding("guard", "copy", "bounds", 256, OPEN, sized(128), integer(128))


class FindingsTest(GpuTest):
    def setUp(self) -> None:
        super().setUp()
        if not shutil.which("compute-sanitizer"):
            self.skipTest("there is no compute-sanitizer on PATH")
        self.write("k.cu", SOURCE)

    def verify(self, status: int, findings: list[Any], *options: str) -> Any:
        self.write("report.json", json.dumps({"version": 1, "findings": findings, "files": []}))
        options = ("--findings=report.json", "--arch=75,80", *options)
        return self.report(status, "cudalint-verify", *options).get("findings")

    def expect(self, verdict: Any, status: str, detail: str) -> None:
        self.show(verdict["status"], f"{verdict['detail']}\n{verdict['log']}")
        with self.subTest(detail):
            self.assertEqual(verdict["status"], status, verdict)
            self.assertRegex(verdict["detail"], detail)


class Confirming(FindingsTest):
    def test_races(self) -> None:
        old = {**finding("old branch", "old_branch", "race", 64, OPEN), "archs": ["sm_75"]}
        sums = finding("second sum", "sums", "race", 128, OPEN, OPEN)
        found = self.verify(1, [REVERSE, old, sums, {**sums, **place("before the sums")}])
        self.expect(found[0], "confirmed", f"a write at k.cu:{place('store')['line']}")
        self.expect(found[1], "confirmed", "a race")
        self.assertEqual(found[1]["arch"], "sm_75")
        self.expect(found[2], "confirmed", r"\.cuh:")
        self.expect(found[3], "not-reproduced", "only other lines")

    def test_a_copy_of_the_source(self) -> None:
        (self.folder / "k.cu").rename(self.folder / "my copy.cu")
        self.expect(self.verify(1, [BENIGN], "my copy.cu")[0], "confirmed", "at my copy.cu")

    def test_barriers(self) -> None:
        split = finding("first half", "split", "barrier", 64, OPEN)
        split["notes"] = [place("second half")]
        found = self.verify(1, [split])
        self.expect(found[0], "confirmed", "synccheck reports a barrier error at k.cu")

    def test_bounds(self) -> None:
        before = finding("stride", "strided", "index", 2, OPEN, integer(-1))
        found = self.verify(1, [COPY, before, finding("table", "table", "bounds", 256, OPEN)])
        for verdict in found:
            self.expect(verdict, "confirmed", f"a write out of bounds at k.cu:{verdict['line']}$")

    def test_nothing_is_cleared(self) -> None:
        new = {**finding("old branch", "old_branch", "race", 64, OPEN), "archs": ["sm_80"]}
        guess = finding("stride", "strided", "index", 2, OPEN, integer(1 << 22))
        large = finding("stride", "strided", "index", 2, sized(1 << 32), integer(1))
        found = self.verify(2, [new, guess, large])
        self.expect(found[0], "not-reproduced", "racecheck reports nothing")
        self.expect(found[1], "not-runnable", "leaves open")
        self.expect(found[2], "not-runnable", "needs 16384 MiB")


class Fixing(FindingsTest):
    def test_fixes_through_a_plan(self) -> None:
        fixed = SOURCE.replace("i <= n", "i < n")
        for kernel in "reverse", "benign":
            fixed = fixed.replace(f"/* {kernel}'s barrier */", "__syncthreads();\n")
        self.write("fixed.cu", fixed)
        self.verify(0, [REVERSE, BENIGN, COPY], "--against=k.cu", "--write-plan=plan", "fixed.cu")
        for name in "k.cu", "fixed.cu", "report.json":
            (self.folder / name).unlink()
        found = self.report(0, "cudalint-verify", "--plan=plan")["findings"]
        self.expect(found[0]["fix"], "passed", "racecheck reports nothing; .*output")
        self.expect(found[1]["fix"], "passed", "same output as before")
        self.expect(found[2]["fix"], "passed", "same output as before")

    def test_wrong_fixes(self) -> None:
        fixed = SOURCE.replace("/* reverse's barrier */", "__syncwarp();")
        fixed = fixed.replace("/* benign's barrier */", "__syncthreads();").replace("7 +", "8 +")
        self.write("fixed.cu", fixed.replace("i <= n", "i < 0"))
        found = self.verify(1, [REVERSE, BENIGN, COPY], "--against=k.cu", "fixed.cu")
        self.expect(found[0]["fix"], "failed", "racecheck reports a race")
        self.expect(found[1]["fix"], "passed", r"out\[0\] is 8 where the earlier version has 7")
        self.assertEqual(found[1]["fix"]["output"], "differs")
        self.expect(found[2]["fix"], "failed", "writes nothing now")


class Registers(GpuTest):
    def test_the_driver_refuses_what_the_count_does(self) -> None:
        """At 72 registers 28 warps fit. At 88, 21 would, if they did not count by fours."""
        source = (INPUTS / "registers.cu").read_text()
        for registers, threads, status in (72, 896, 0), (72, 897, 1), (88, 640, 0), (88, 641, 1):
            self.write("k.cu", f"#define REGISTERS {registers}\n{source}")
            launch = {"name": "hungry", "grid": 1, "block": threads}
            arguments = [{"count": 1 << 17}]
            spec = {"version": 1, "kernels": [{**launch, "arguments": arguments}]}
            self.write("spec.json", json.dumps(spec))
            command = "cudalint-verify", "--arch=80", "--spec=spec.json", "k.cu"
            counted = self.report(status, *command, "--compile-only")["results"][-1]
            ran = self.report(status, *command)["results"][-1]
            self.show(f"{threads} threads", f"{counted['detail']}\n{ran['detail']}")
            self.assertEqual("OUT_OF_RESOURCES" in ran["detail"], bool(status))
