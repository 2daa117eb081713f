"""What the launch and memory checks claim of the GPU."""

import re
import subprocess
from pathlib import Path

from support import INPUTS, GpuTest


class LaunchesTest(GpuTest):
    def build(self, source: Path) -> Path:
        program = self.folder / f"{source.parent.name}-{source.stem}"
        subprocess.run(["nvcc", "-arch=native", source, "-o", program], check=True)
        return program

    def test_wrong_stream_is_wrong_until_fixed(self) -> None:
        for version, result in (("faulty", "21\n"), ("fixed", "42\n")):
            program = self.build(INPUTS / version / "wrong_stream.cu")
            self.assertEqual(subprocess.check_output(program, text=True), result)

    def test_what_is_reported_is_refused(self) -> None:
        capability = subprocess.getoutput(
            "nvidia-smi --query-gpu=compute_cap --format=csv,noheader"
        )
        if not capability.startswith("9.0"):
            self.skipTest("the limits in refused.cu are those of sm_90")
        source = INPUTS / "refused.cu"
        program = self.build(source)
        marked = re.findall(r"^void (\w+)\(.*// (refused|accepted)$", source.read_text(), re.M)
        self.assertGreater(len(marked), 20)
        for name, fate in marked:
            with self.subTest(name):
                error, later = subprocess.check_output([program, name], text=True).split()
                self.show(name, error)
                self.assertEqual(error == "cudaSuccess", fate == "accepted", error)
                self.assertEqual(later, "cudaSuccess")
