"""interrupt.py SIGNAL COMMAND...: signals the command once `hang` is running under it, and fails
unless it dies of that signal, in silence, and leaves no process and no temporary file."""

import os
import select
import signal
import subprocess
import sys
import tempfile

number = signal.Signals[sys.argv[1]]
# A shell's background jobs start with SIGINT ignored.
signal.signal(number, signal.SIG_DFL)
with tempfile.TemporaryDirectory() as folder:
    # Every descendant inherits this pipe, so it ends when the last of them does.
    reader, writer = os.pipe()
    command = subprocess.Popen(
        sys.argv[2:],
        env={**os.environ, "TMPDIR": folder, "STARTED": f"/dev/fd/{writer}"},
        pass_fds=[writer],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    os.close(writer)
    assert os.read(reader, 1), command.communicate()[0]
    assert os.listdir(folder)
    command.send_signal(number)
    assert command.communicate(timeout=20)[0] == b""
    assert command.returncode == -number, command.returncode
    while True:
        assert select.select([reader], [], [], 20)[0], "a process is left"
        if not os.read(reader, 1):
            break
    assert not os.listdir(folder), os.listdir(folder)
