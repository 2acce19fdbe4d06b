"""Times `lectern add` on one stand-in for GROBID and on four.

A stand-in parses one PDF at a time, in a fixed time. One kind queues the other requests, and one
answers them 503. Exits 1 if four are less than 3.2 times as fast, or a paper misses GROBID.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TARGET_RATIO = 3.2
TEI = b"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<div><head n="1">Introduction</head><p>A paragraph.</p></div></body></text></TEI>"""


class StandIn(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, delay: float, queues: bool) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.delay = delay
        self.queues = queues
        self.parsed = 0
        self.worker = threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def parse(self) -> bool:
        if not self.worker.acquire(blocking=self.queues):
            return False
        time.sleep(self.delay)
        self.parsed += 1
        self.worker.release()
        return True


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: StandIn

    def do_GET(self) -> None:
        self.reply(200, b"true")

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        if self.server.parse():
            self.reply(200, TEI)
        else:
            self.reply(503, b"")

    def reply(self, status: int, body: bytes) -> None:
        self.send_response_only(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def write_papers(folder: Path, count: int) -> None:
    """A comment at the end makes each copy of the example a different file."""
    pdf = (ROOT / "examples" / "paper.pdf").read_bytes()
    for number in range(count):
        (folder / f"{number}.pdf").write_bytes(pdf + b"%% %d\n" % number)


def time_add(program: Path, papers: Path, servers: list[StandIn]) -> float:
    urls = ",".join(f"http://127.0.0.1:{server.server_port}" for server in servers)
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"GROBID_URL": urls, "LECTERN_HOME": home}
        start = time.perf_counter()
        subprocess.run([program, "add", papers], env=env, check=True, capture_output=True)
        seconds = time.perf_counter() - start
    for server in servers:
        server.shutdown()
        server.server_close()
    if sum(server.parsed for server in servers) != len(list(papers.iterdir())):
        sys.exit("The stand-ins did not parse each paper once.")
    return seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build" / "lectern")
    parser.add_argument("--papers", type=int, default=40)
    parser.add_argument("--delay", type=float, default=0.5, help="seconds a PDF")
    args = parser.parse_args()
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        write_papers(Path(folder), args.papers)
        for kind, queues in (("queues", True), ("answers 503", False)):
            one, four = (
                time_add(
                    args.program, Path(folder), [StandIn(args.delay, queues) for _ in range(count)]
                )
                for count in (1, 4)
            )
            ratios.append(one / four)
            print(f"{kind:12} one {one:.1f} s, four {four:.1f} s: {one / four:.2f} times as fast")
    return int(min(ratios) < TARGET_RATIO)


if __name__ == "__main__":
    sys.exit(main())
