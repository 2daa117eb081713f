"""What the GPU tests share. They use Python's standard library alone, since a
machine with a GPU may have neither lit nor FileCheck."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

INPUTS = Path(__file__).parent / "Inputs"


class GpuTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="gpu test ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def report(self, status: int, *command: object, **environment: str) -> Any:
        """The JSON report of a command that must exit with `status`."""
        ran = subprocess.run(
            [str(command[0]), "--format=json", *map(str, command[1:])],
            cwd=self.folder,
            env={**os.environ, **environment},
            capture_output=True,
            text=True,
        )
        self.assertEqual(ran.returncode, status, ran.stdout + ran.stderr)
        self.assertTrue(ran.stdout, ran.stderr)
        return json.loads(ran.stdout)

    def show(self, label: str, text: str) -> None:
        lines = list(dict.fromkeys(text.strip().splitlines()))
        print(f"\n    {label}: " + "\n      | ".join(lines[:4]), end=" ", flush=True)
