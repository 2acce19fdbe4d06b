"""Times the reading room's pages, on a library of 10,000 papers and one long manual.

Each page is asked for 20 times, and each picture is of another page. Exits 1 if a target is missed.
"""

import statistics
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from scale import Papers
from support import Report, new_library, options_parser

ROUNDS = 20
PAGE_MS, PICTURE_MS = 100, 200


def median_ms(host: str, paths: list[str]) -> float:
    seconds = []
    with closing(HTTPConnection(host)) as connection:
        for path in paths:
            start = time.perf_counter()
            connection.request("GET", path)
            response = connection.getresponse()
            response.read()
            seconds.append(time.perf_counter() - start)
            if response.status != 200:
                raise SystemExit(f"{path} gave {response.status}")
    return 1000 * statistics.median(seconds)


def measure(host: str, manual: str) -> int:
    pictures = [f"{manual}/page/{1 + 7 * n}?width=1200" for n in range(ROUNDS)]
    report = Report("Page", "Median", "Target")
    for name, paths, target in (
        ("the library", ["/"] * ROUNDS, PAGE_MS),
        ("the library by title", ["/?sort=title"] * ROUNDS, PAGE_MS),
        ("the library by citations", ["/?sort=cited"] * ROUNDS, PAGE_MS),
        ("a search", ["/?q=neural+translation"] * ROUNDS, PAGE_MS),
        ("the manual", [manual] * ROUNDS, PAGE_MS),
        ("a page of it, 1,200 pixels wide", pictures, PICTURE_MS),
    ):
        taken = median_ms(host, paths)
        report.row(name, f"{taken:.0f} ms", f"{target} ms", met=taken <= target)
    return report.status


def main() -> int:
    parser = options_parser(__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of Markdown papers")
    parser.add_argument("manual", type=Path, help="a PDF of 140 pages or more")
    parser.add_argument("--size", type=int, default=10_000)
    options = parser.parse_args()
    with new_library() as settings:
        Papers(options.corpus).add(options.program, settings, range(options.size))
        added = subprocess.check_output([options.program, "add", options.manual], env=settings)
        manual = "/d/" + added.split()[1].decode().removeprefix("lectern:")
        serve = [options.program, "serve", "--http", "0"]
        with subprocess.Popen(serve, env=settings, stderr=subprocess.PIPE, text=True) as server:
            assert server.stderr
            try:
                return measure(urlsplit(server.stderr.readline().split()[-1]).netloc, manual)
            finally:
                server.terminate()


if __name__ == "__main__":
    sys.exit(main())
