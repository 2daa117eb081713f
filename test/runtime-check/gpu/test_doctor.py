"""The doctor on a real GPU of sm_80 or newer. Run with scripts/test-gpu."""

import os
import subprocess
from pathlib import Path
from typing import Any

from support import GpuTest


def compiler(report: Any, kind: str, user: str) -> Any:
    return next(c for c in report["compilers"] if c["kind"] == kind and user in c["wins_for"])


def verdicts(report: Any) -> dict[str, bool | None]:
    return {file["path"]: file["loads"] for file in report["files"]}


class Doctor(GpuTest):
    def test_matching_toolkit(self) -> None:
        report = self.report(0, "cudalint-doctor")
        tried = [c for c in report["compilers"] if c["kind"] == "nvrtc" and c["wins_for"]]
        self.assertTrue(tried, "no NVRTC is in use")
        for nvrtc in tried:
            self.assertEqual({kernel["passed"] for kernel in nvrtc["test_kernels"]}, {True})
            self.show("ran a kernel", f"NVRTC {nvrtc['release']} on {report['gpus'][0]['name']}")

    def test_nvrtc_too_old_for_the_gpu(self) -> None:
        old = Path(os.environ["CUDALINT_RELEASES"], "11.7/nvidia/cuda_nvrtc/lib")
        if not old.is_dir():
            self.skipTest("no NVRTC 11.7; run scripts/install-cuda-releases")
        if int(self.report(0, "cudalint-doctor")["gpus"][0]["arch"][3:]) < 89:
            self.skipTest("NVRTC 11.7 knows this GPU")
        path = os.pathsep.join([str(old), os.environ.get("LD_LIBRARY_PATH", "")])
        report = self.report(1, "cudalint-doctor", LD_LIBRARY_PATH=path)
        self.assertEqual(compiler(report, "nvrtc", "the library path")["release"], "11.7")
        [error] = [p for p in report["problems"] if p["severity"] == "error"]
        self.show(error["id"], "\n".join([error["cause"], error["symptom"], error["remedy"]]))
        self.assertRegex(error["cause"], "NVRTC 11.7 .* is too old for the GPU")
        self.assertIn("invalid value for --gpu-architecture", error["symptom"])
        self.assertIn("compute_87", error["remedy"])

    def test_hidden_gpu(self) -> None:
        report = self.report(1, "cudalint-doctor", CUDA_VISIBLE_DEVICES="")
        self.assertEqual(report["problems"][0]["symptom"], "CUDA_ERROR_NO_DEVICE")

    def test_predictions_agree_with_the_driver(self) -> None:
        self.write("k.cu", "__global__ void k(int *p) { *p = 1; }\n")
        builds = {
            f"{arch}.{kind}": [f"-{kind}", f"-arch=sm_{arch}"]
            for arch in ("75", "80", "90", "90a", "100f", "120")
            for kind in ("ptx", "cubin")
        }
        for arch, code in (("75", "sm"), ("75", "compute"), ("90a", "sm"), ("120", "compute")):
            target = f"-gencode=arch=compute_{arch},code={code}_{arch}"
            builds[f"{code}_{arch}.fatbin"] = ["-fatbin", target]
        for name, flags in builds.items():
            subprocess.run(["nvcc", *flags, "k.cu", "-o", name], cwd=self.folder, check=True)
        self.write("invalid.ptx", ".version 7.0\n.target sm_75\n.entry k() { rte; }\n")
        self.write("new.ptx", ".version 99.0\n.target sm_75\n.entry k() { ret; }\n")
        files = [*builds, "invalid.ptx", "new.ptx"]

        real = self.report(1, "cudalint-doctor", *files)
        machine = [f"--gpu={gpu['arch']}" for gpu in real["gpus"]]
        machine.append(f"--driver-cuda={real['driver']['cuda']}")
        predicted = self.report(1, "cudalint-doctor", *machine, *files)
        self.assertEqual({file["tried"] for file in real["files"]}, {True})
        self.assertEqual(verdicts(real), verdicts(predicted))
        self.assertEqual(len(real["problems"]), len(predicted["problems"]))
        for found, expected in zip(real["problems"], predicted["problems"]):
            self.assertEqual(found["cause"], expected["cause"])
            if expected["symptom"].startswith("CUDA_ERROR"):
                self.assertEqual(found["symptom"].split()[0], expected["symptom"].split()[0])
        self.show("load", " ".join(file["path"] for file in real["files"] if file["loads"]))
