"""Two ways to talk to `lectern serve`: line by line, and through the official client."""

import contextlib
import itertools
import json
import queue
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import pytest

from support.program import BUILD, PROGRAM, ROOT

MODERN = "2026-07-28"
META = "io.modelcontextprotocol/"
MODERN_META = {META + "protocolVersion": MODERN, META + "clientCapabilities": {}}
CLIENT = ROOT / "tests" / "mcp-client"
PATIENCE = 120  # seconds; only a test that is failing waits so long


def request(id, method, **params):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def notification(method, **params):
    return {"jsonrpc": "2.0", "method": method, "params": params}


def eventually(condition):
    """Waits until `condition` gives something true, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def memory_mib(process, field="VmHWM"):
    """A running process's peak memory, or another field of its status. It is 0 under a sanitizer,
    whose own use would hide the program's."""
    if "LECTERN_SANITIZE:STRING=\n" not in (BUILD / "CMakeCache.txt").read_text():
        return 0
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) / 1024


def text_of(result):
    """The text of a tool's result, which must be no failure."""
    (content,) = result["content"]
    assert not result["isError"], content["text"]
    return content["text"]


def error_of(result):
    """The text of a tool's result, which must be a failure."""
    (content,) = result["content"]
    assert result["isError"], content["text"]
    return content["text"]


class Session:
    """A server on stdio, for a `with` block. It must end cleanly, with nothing on stderr."""

    def __init__(self, lectern, *flags):
        self._ids = itertools.count(1000)
        self._lines = queue.Queue()
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115 (closed by __exit__)
        self.process = subprocess.Popen(
            [PROGRAM, "serve", *flags],
            env=lectern.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._stderr,
        )
        threading.Thread(target=self._collect, daemon=True).start()

    def _collect(self):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(None)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        with self._stderr, contextlib.ExitStack() as cleanup:
            cleanup.callback(self.process.kill)
            if not failure:
                self.process.stdin.close()
                status = self.process.wait(PATIENCE)
                self._stderr.seek(0)
                complaint = self._stderr.read().decode()
                assert (status, complaint) == (0, ""), complaint
            else:
                self._stderr.seek(0)
                print(self._stderr.read().decode())  # a sanitizer's report may be the cause

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, message):
        self.write(json.dumps(message).encode() + b"\n")

    def receive(self):
        """The next message, or None once the server has ended."""
        line = self._lines.get(timeout=PATIENCE)
        return line and json.loads(line.decode())

    def ask(self, method, **params):
        """Sends a request, and returns its reply, which must be the next message."""
        id = next(self._ids)
        self.send(request(id, method, **params))
        reply = self.receive()
        assert (reply["jsonrpc"], reply["id"]) == ("2.0", id)
        return reply

    def call(self, name, **arguments):
        return self.ask("tools/call", name=name, arguments=arguments)["result"]

    def finish(self):
        """Ends the input, and returns all the messages that are still to come."""
        self.process.stdin.close()
        return list(iter(self.receive, None))


def official_client(lectern, calls, era="legacy", flags=()):
    """Makes calls, each (tool, arguments), and returns the report that drive.js describes."""
    return drive(
        {"command": str(PROGRAM), "args": ["serve", *flags], "env": lectern.env}, calls, era
    )


def drive(server, calls, era):
    if not (CLIENT / "node_modules").is_dir():
        pytest.skip("the official client is not installed; scripts/test installs it")
    plan = {
        "server": server,
        "era": era,
        "calls": [{"name": name, "arguments": arguments} for name, arguments in calls],
    }
    done = subprocess.run(
        ["node", CLIENT / "drive.js"],
        input=json.dumps(plan).encode(),
        capture_output=True,
        timeout=PATIENCE,
    )
    assert (done.returncode, done.stderr.decode()) == (0, "")
    return json.loads(done.stdout)
