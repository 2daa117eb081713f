"""What no client library would send."""

import json
import re
import subprocess

import pytest

SHUTDOWN = b'{"jsonrpc": "2.0", "id": 9, "method": "shutdown"}'
EXIT = b'{"jsonrpc": "2.0", "method": "exit"}'


def serve(*bodies, prefix=b""):
    framed = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
    done = subprocess.run(
        ["cudalint", "server", "--stdio"], input=prefix + framed, capture_output=True, timeout=60
    )
    answers = re.split(rb"Content-Length: \d+\r\n\r\n", done.stdout)
    assert answers[0] == b""
    return done.returncode, [json.loads(answer) for answer in answers[1:]]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"{", -32700),
        (b"\xff\xfe", -32700),
        (b"[" * 100_000 + b"]" * 100_000, -32700),
        (b"[]", -32600),
        (b'{"id": 1, "method": "shutdown"}', -32600),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "unheard/of"}', -32601),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "textDocument/hover", "params": 3}', -32602),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_message_gets_an_error(body, code):
    status, (error, goodbye) = serve(body, SHUTDOWN, EXIT)
    assert (status, error["error"]["code"], goodbye["id"]) == (0, code, 9)


def test_bad_notifications_and_headers_are_passed_over():
    opened = b'{"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {}}'
    status, answers = serve(opened, SHUTDOWN, EXIT, prefix=b"Content-Length: x\r\n\r\n")
    assert (status, answers[-1]["id"]) == (0, 9)


def test_leaving_without_a_shutdown_is_status_1():
    assert serve(EXIT) == (1, [])
    assert serve() == (1, [])
