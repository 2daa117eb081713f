"""Enough of an editor to time `cudalint server`."""

import json
import subprocess
import time
from pathlib import Path
from typing import Any


class Editor:
    """Has one file open."""

    def __init__(self, command: list[str], file: Path, text: str) -> None:
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.document: dict[str, Any] = {"uri": file.as_uri(), "version": 0}
        self.send("initialize", {"capabilities": {}}, id=1)
        item = {**self.document, "languageId": "cuda", "text": text}
        self.send("textDocument/didOpen", {"textDocument": item})

    def send(self, method: str, params: object = None, **more: int) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> Any:
        assert self.server.stdout
        length = int(self.server.stdout.readline().split(b":")[1])
        return json.loads(self.server.stdout.read(length + 2))

    def diagnostics(self) -> list[Any]:
        """The next ones for the present text."""
        while True:
            news = self.receive().get("params", {})
            if news.get("version") == self.document["version"]:
                return list(news["diagnostics"])

    def edit(self, text: str, check: str) -> float:
        """Returns the seconds until a finding of that check has come."""
        self.document["version"] += 1
        start = time.monotonic()
        change = {"textDocument": self.document, "contentChanges": [{"text": text}]}
        self.send("textDocument/didChange", change)
        while not any(each["code"] == check for each in self.diagnostics()):
            pass
        return time.monotonic() - start

    def resident_mib(self) -> float:
        """Of the server and of the processes that it keeps, less the runs."""
        own = self.server.pid
        kept = [str(own), *Path(f"/proc/{own}/task/{own}/children").read_text().split()]
        statuses = (Path(f"/proc/{process}/status").read_text() for process in kept)
        sizes = (status.partition("VmRSS:")[2].split() or ["0"] for status in statuses)
        return sum(int(words[0]) for words in sizes) / 1024

    def close(self) -> None:
        self.send("shutdown", id=2)
        self.send("exit")
        self.server.communicate()
