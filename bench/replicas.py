"""Times `lectern add` on one stand-in for GROBID and on four.

A stand-in parses one PDF at a time, in a fixed time. One kind queues the other requests, and one
answers them 503. Exits 1 if four are less than 3.2 times as fast, or a paper misses GROBID.
"""

import sys
import tempfile
import threading
import time
from contextlib import ExitStack
from pathlib import Path

from support import EXAMPLE, Site, new_library, options_parser, serving, wall_seconds

TARGET_RATIO = 3.2
TEI = b"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<div><head n="1">Introduction</head><p>A paragraph.</p></div></body></text></TEI>"""


def stand_in(delay: float, queues: bool, parsed: list[bytes]) -> type[Site]:
    worker = threading.Lock()

    class Grobid(Site):
        def do_GET(self) -> None:
            self.reply(200, b"true")

        def do_POST(self) -> None:
            body = self.body()
            if not worker.acquire(blocking=queues):
                return self.reply(503, b"")
            time.sleep(delay)
            parsed.append(body)
            worker.release()
            self.reply(200, TEI)

    return Grobid


def write_papers(folder: Path, count: int) -> None:
    """A comment at the end makes each copy of the example a different file."""
    pdf = EXAMPLE.read_bytes()
    for number in range(count):
        (folder / f"{number}.pdf").write_bytes(pdf + b"%% %d\n" % number)


def time_add(program: Path, papers: Path, count: int, delay: float, queues: bool) -> float:
    parsed: list[bytes] = []
    with ExitStack() as stack:
        hosts = [
            stack.enter_context(serving(stand_in(delay, queues, parsed))) for _ in range(count)
        ]
        with new_library(GROBID_URL=",".join(f"http://{host}" for host in hosts)) as settings:
            seconds = wall_seconds([program, "add", papers], settings)
    if len(parsed) != len(list(papers.iterdir())):
        sys.exit("The stand-ins did not parse each paper once.")
    return seconds


def main() -> int:
    parser = options_parser(__doc__)
    parser.add_argument("--papers", type=int, default=40)
    parser.add_argument("--delay", type=float, default=0.5, help="seconds a PDF")
    args = parser.parse_args()
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        write_papers(Path(folder), args.papers)
        for kind, queues in (("queues", True), ("answers 503", False)):
            one, four = (
                time_add(args.program, Path(folder), count, args.delay, queues) for count in (1, 4)
            )
            ratios.append(one / four)
            print(f"{kind:12} one {one:.1f} s, four {four:.1f} s: {one / four:.2f} times as fast")
    return int(min(ratios) < TARGET_RATIO)


if __name__ == "__main__":
    sys.exit(main())
