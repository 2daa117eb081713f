"""Sends signals to a run on a file that takes long, and looks at what is left.

interrupt.py FILE
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path


def start(scratch, *more):
    run = subprocess.Popen(
        ["cudalint", "--no-cache", "--timeout=120", sys.argv[1], *more],
        env={**os.environ, "TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not any(scratch.glob("*/llvmcache-*")):
        assert run.poll() is None, run.stderr.read()
        time.sleep(0.05)
    return run, int(subprocess.check_output(["pgrep", "-P", str(run.pid)]).split()[0])


scratch = Path("scratch").resolve()
scratch.mkdir()

run, worker = start(scratch)
os.kill(worker, signal.SIGSEGV)
assert "cudalint crashed on it (Segmentation fault)" in run.communicate()[1]
assert run.returncode == 2

run, worker = start(scratch)
run.send_signal(signal.SIGINT)
assert run.wait() == -signal.SIGINT
assert not Path(f"/proc/{worker}").exists()
assert not any(scratch.iterdir())

# A job that is told to end keeps what it has done, and has said how far it was.
Path("quick.cu").write_text("__global__ void k() { throw 1; }\n")
run, worker = start(scratch, "quick.cu", "-j2", "--format=json", "-o", "report.json", "--fix")
while "1 of 2 files done after" not in (line := run.stderr.readline()):
    assert line
run.terminate()
assert run.wait() == 2
report = json.loads(Path("report.json").read_text())
assert [finding["path"] for finding in report["findings"]] == ["quick.cu"]
assert [file["reason_kinds"] for file in report["files"]] == [["interrupted"], []]
assert not any(scratch.iterdir())
