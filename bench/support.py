"""What the benchmarks share: running lectern on a library of its own, and reporting figures."""

import argparse
import json
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
EXAMPLE = ROOT / "examples" / "paper.pdf"

Command = Sequence[str | Path]
Settings = dict[str, str]


def options_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--program", type=lambda path: Path(path).resolve(), default=ROOT / "build" / "lectern"
    )
    return parser


@contextmanager
def new_library(**more: str) -> Iterator[Settings]:
    """The environment for an empty library, with GROBID off unless it is given."""
    with tempfile.TemporaryDirectory() as home:
        yield {"PATH": os.environ["PATH"], "LECTERN_HOME": home, "GROBID_URL": ""} | more


def wall_seconds(command: Command, settings: Settings) -> float:
    """The time of a command, which must succeed."""
    start = time.perf_counter()
    done = subprocess.run(command, env=settings, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    seconds = time.perf_counter() - start
    if done.returncode:
        raise SystemExit(f"{command[0]} failed: {done.stderr.decode(errors='replace')}")
    return seconds


class Session:
    """An MCP server on stdio, asked one thing at a time."""

    def __init__(self, program: Path, settings: Settings) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([program, "serve"], env=settings, stdin=pipe, stdout=pipe)
        self.seconds = 0.0  # of the last round trip, without the client's own work on JSON
        client = {"name": "bench", "version": "1"}
        self.ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        self.send(b'{"jsonrpc": "2.0", "method": "notifications/initialized"}')

    def close(self) -> None:
        self.process.communicate()

    def send(self, line: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def ask(self, method: str, **params: object) -> Any:
        assert self.process.stdout
        line = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
        start = time.perf_counter()
        self.send(line)
        reply = self.process.stdout.readline()
        self.seconds = time.perf_counter() - start
        return json.loads(reply)["result"]

    def call(self, tool: str, **arguments: object) -> str:
        """The text of a tool's reply, which must be no error."""
        result = self.ask("tools/call", name=tool, arguments=arguments)
        text: str = result["content"][0]["text"]
        if result["isError"]:
            raise SystemExit(f"{tool} failed on {arguments}: {text}")
        return text


class Site(BaseHTTPRequestHandler):
    """The base of a stand-in for a server."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def body(self) -> bytes:
        return self.rfile.read(int(self.headers["Content-Length"]))

    def reply(self, status: int, body: bytes) -> None:
        self.send_response_only(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class LoopbackServer(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def serving(site: type[Site]) -> Iterator[str]:
    """Runs a stand-in on loopback, and yields its host and port."""
    with LoopbackServer(("127.0.0.1", 0), site) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class Report:
    """A Markdown table that is printed as it is made, and that remembers a missed target."""

    def __init__(self, *headings: str) -> None:
        self.status = 0
        self.row(*headings)
        print("|---" * len(headings) + "|")

    def row(self, *cells: object, met: bool = True) -> None:
        print("|", " | ".join(map(str, cells)), "|" if met else "| MISSED", flush=True)
        self.status |= not met
