"""Starts the programs that the wheel holds."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn


def _become(name: str) -> NoReturn:
    program = Path(__file__).parent / "bin" / name
    os.environ.setdefault("CUDALINT_PYTHON", sys.executable)
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(program, [name, *sys.argv[1:]])


def lint() -> NoReturn:
    _become("cudalint")


def verify() -> NoReturn:
    _become("cudalint-verify")


def doctor() -> NoReturn:
    _become("cudalint-doctor")
