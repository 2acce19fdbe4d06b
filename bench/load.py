"""Has many clients read and search over HTTP, while others wait for PDFs that download slowly.

It starts a server of its own, and everything stays on loopback. The first third of the run has no
slow PDF, for comparison. Exits 1 on any error, or if the slow PDFs delay the stored reads.
"""

import http.client
import itertools
import json
import os
import statistics
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from support import EXAMPLE, Site, new_library, options_parser, serving

PAPER = EXAMPLE.read_bytes()
MAX_CLIENTS, MAX_SECONDS = 100, 600
SLOW_CLIENTS = 4
SLOW_SECONDS = 5
DELAY_RATIO = 2  # of the 99th percentiles, with slow PDFs and without
HEADERS = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}

Call = tuple[str, dict[str, object]]


class Papers(Site):
    """Gives other bytes at each path, so that each is parsed anew."""

    def do_GET(self) -> None:
        if self.path.startswith("/slow"):
            time.sleep(SLOW_SECONDS)
        self.reply(200, PAPER + f"% {self.path}\n".encode())


class Load:
    """The clients' shared record: milliseconds by kind of call and phase, and errors."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.phase = "alone"
        self.ended = threading.Event()
        self.times: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
        self.errors: list[str] = []
        self.threads: list[threading.Thread] = []

    def start_client(self, calls: Iterator[tuple[str, Call]]) -> None:
        self.threads.append(threading.Thread(target=self.run_client, args=(calls,)))
        self.threads[-1].start()

    def run_client(self, calls: Iterator[tuple[str, Call]]) -> None:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            for kind, call in itertools.takewhile(lambda _: not self.ended.is_set(), calls):
                start = time.perf_counter()
                try:
                    call_tool(connection, call)
                except Exception as error:
                    self.errors.append(f"{kind}: {error!r}")
                    return
                self.times[kind, self.phase].append(1000 * (time.perf_counter() - start))


def call_tool(connection: http.client.HTTPConnection, call: Call) -> None:
    params = {"name": call[0], "arguments": call[1]}
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    connection.request("POST", "/mcp", json.dumps(message).encode(), HEADERS)
    response = connection.getresponse()
    last = response.read().strip().split(b"\n")[-1].removeprefix(b"data: ")
    if response.status != 200 or json.loads(last)["result"]["isError"] or b"Intro" not in last:
        raise RuntimeError(f"{response.status} {last[:200]!r}")


@contextmanager
def lectern_on_http(program: Path, site: str) -> Iterator[int]:
    """Yields the port of a server that has an empty library."""
    with new_library(LECTERN_ALLOW_HOSTS=site) as env:
        command = [os.fspath(program), "serve", "--http", "0"]
        with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as server:
            try:
                assert server.stderr
                yield urlsplit(server.stderr.readline().split()[-1]).port or 0
            finally:
                server.terminate()


def run(port: int, site: str, clients: int, seconds: int) -> Load:
    url = f"http://{site}/stored.pdf"
    stored: list[tuple[str, Call]] = [
        ("index", ("ctx_url_read", {"url": url})),
        ("section", ("ctx_url_read", {"url": url, "section": "1"})),
        ("search", ("ctx_search", {"queries": ["introduction"]})),
    ]
    load = Load(port)
    load.run_client(iter([("first read", stored[0][1])]))
    try:
        for _ in range(clients):
            load.start_client(itertools.cycle(stored))
        time.sleep(seconds / 3)
        load.phase = "beside slow PDFs"
        numbers = itertools.count()
        for _ in range(SLOW_CLIENTS):
            urls = (f"http://{site}/slow{number}.pdf" for number in numbers)
            load.start_client(("slow PDF", ("ctx_url_read", {"url": slow})) for slow in urls)
        time.sleep(seconds * 2 / 3)
    finally:
        load.ended.set()
        for thread in load.threads:
            thread.join()
    return load


def worst(times: list[float]) -> float:
    """The 99th percentile."""
    return sorted(times)[len(times) * 99 // 100]


def report(load: Load) -> bool:
    print("| Call | Phase | Count | Median, ms | 99th percentile, ms |\n|---|---|---|---|---|")
    for (kind, phase), times in sorted(load.times.items()):
        median = statistics.median(times)
        print(f"| {kind} | {phase} | {len(times)} | {median:.0f} | {worst(times):.0f} |")
    print(f"{len(load.errors)} errors", *load.errors, sep="\n")
    return not load.errors and all(
        worst(load.times[kind, load.phase]) <= DELAY_RATIO * worst(load.times[kind, "alone"])
        for kind in ("index", "section")
    )


def main() -> int:
    parser = options_parser(__doc__)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    if not (1 <= options.clients <= MAX_CLIENTS and 3 <= options.seconds <= MAX_SECONDS):
        parser.error(f"use 1 to {MAX_CLIENTS} clients for 3 to {MAX_SECONDS} seconds")
    with serving(Papers) as site, lectern_on_http(options.program, site) as port:
        load = run(port, site, options.clients, options.seconds)
    return 0 if report(load) else 1


if __name__ == "__main__":
    sys.exit(main())
