"""Measures `lectern serve` on stdio: its start, the reading of stored sections, and its memory.

It needs Linux, for /proc, and a C compiler, for the empty program that the start is compared with.
Exits 1 if a target is missed.
"""

import itertools
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from support import Report, Session, new_library, options_parser

STARTS = 100
START_RATIO = 2
READS = 3000
PING_RATIO, SECTION_MS = 10, 2.0
IDLE_MIB, MANUAL_MIB = 20, 100
WARM_CALLS, CALLS = 2000, 10_000
GROWTH_MIB = 1.0
INDEX_LINE = re.compile(r"^ *- (.*) \([^()]* tokens?\)$", re.MULTILINE)

Place = tuple[str, str]  # a document, and a section of it


def build_empty_program(program: Path, folder: Path) -> Path:
    """It is linked to the same shared libraries, and writes one line."""
    needed = subprocess.check_output(["readelf", "--dynamic", program], text=True)
    libraries = [f"-l:{name}" for name in re.findall(r"NEEDED.*\[(.*)\]", needed)]
    source = '#include <stdio.h>\nint main(void) { puts(""); return fflush(stdout); }'
    command = ["cc", "-O2", "-xc", "-", "-o", str(folder / "empty"), "-Wl,--no-as-needed"]
    subprocess.run(command + libraries, input=source, text=True, check=True)
    return folder / "empty"


def start_ms(program: Path) -> tuple[float, float]:
    """The median times to the reply to tools/list, and to the empty program's line."""
    ours, theirs = [], []
    with new_library() as settings, tempfile.TemporaryDirectory() as folder:
        empty = build_empty_program(program, Path(folder))
        for _ in range(STARTS):
            start = time.perf_counter()
            with closing(Session(program, settings)) as session:
                session.ask("tools/list")
                ours.append(time.perf_counter() - start)
            start = time.perf_counter()
            with subprocess.Popen([empty], env=settings, stdout=subprocess.PIPE) as process:
                assert process.stdout
                process.stdout.readline()
                theirs.append(time.perf_counter() - start)
    return 1000 * statistics.median(ours), 1000 * statistics.median(theirs)


def memory_mib(pid: int | str, field: str = "VmRSS") -> float:
    found = re.search(field + r":\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def workers_of(pid: int) -> list[str]:
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    children = [child for task in tasks for child in task.read_text().split()]
    return [c for c in children if Path(f"/proc/{c}/comm").read_text() == "lectern-pdf\n"]


@contextmanager
def watching_memory(pid: int) -> Iterator[list[float]]:
    """Notes what a server and its PDF workers hold together, every millisecond."""
    totals = [0.0]
    ended = threading.Event()

    def watch() -> None:
        while not ended.wait(0.001):
            with suppress(OSError):  # a thread or a worker has just ended
                totals.append(memory_mib(pid) + sum(map(memory_mib, workers_of(pid))))

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield totals
    finally:
        ended.set()
        thread.join()


def outline(session: Session, document: Path, section: str = "") -> str:
    return session.call(
        "ctx_url_read", url=str(document), mode="outline", section=section, max_tokens=20_000
    )


def places_in(session: Session, document: Path) -> list[Place]:
    """Stores a document, and returns the lines of its index, with those that a book folds away."""
    index = outline(session, document)
    names = INDEX_LINE.findall(index)
    if "are folded" in index:
        chapters = (name for name in names if name[0].isdigit())
        names = [
            name for top in chapters for name in INDEX_LINE.findall(outline(session, document, top))
        ]
    return [(str(document), name) for name in names]


def report_sections(report: Report, work: str, session: Session, places: list[Place]) -> None:
    """Pings and reads take turns. Every section is read at least once."""
    pings, reads = [], []
    for url, section in itertools.islice(itertools.cycle(places), max(READS, len(places))):
        session.ask("ping")
        pings.append(1000 * session.seconds)
        session.call("ctx_url_read", url=url, section=section)
        reads.append(1000 * session.seconds)
    ping, read = statistics.median(pings), statistics.median(reads)
    figure = f"{read:.2f} ms (99th percentile {statistics.quantiles(reads, n=100)[-1]:.1f})"
    met = read <= max(PING_RATIO * ping, SECTION_MS)
    report.row(work, figure, f"ping {ping:.2f} ms", f"{PING_RATIO} pings or 2 ms", met=met)


def report_growth(report: Report, session: Session, places: list[Place]) -> None:
    """Sections, indexes, queries and searches, in turns."""
    warm = 0.0
    for count, (url, section) in zip(range(WARM_CALLS + CALLS), itertools.cycle(places)):
        if count == WARM_CALLS:
            warm = memory_mib(session.process.pid)
        if count % 7 == 0:
            session.call("ctx_search", queries=[f"results {section}"])
        elif count % 7 == 1:
            session.call("ctx_url_read", url=url)
        elif count % 7 == 2:
            session.call("ctx_url_read", url=url, query=f"results {section}")
        else:
            session.call("ctx_url_read", url=url, section=section)
    end = memory_mib(session.process.pid)
    cells = f"memory after {CALLS:,} more calls", f"{end:.1f} MiB", f"before {warm:.1f} MiB"
    report.row(*cells, "flat", met=end - warm <= GROWTH_MIB)


def report_papers(report: Report, program: Path, folder: Path) -> None:
    with new_library(LECTERN_ALLOW_DIRS=str(folder), LECTERN_OCR_LANGUAGES="") as settings:
        with closing(Session(program, settings)) as session:
            papers = sorted(folder.rglob("*.pdf"))
            places = [place for paper in papers for place in places_in(session, paper)]
        with closing(Session(program, settings)) as session:
            session.ask("tools/list")
            idle = memory_mib(session.process.pid)
            report.row("memory, idle", f"{idle:.1f} MiB", "", IDLE_MIB, met=idle <= IDLE_MIB)
            report_sections(report, f"{len(places):,} sections of papers", session, places)
            report_growth(report, session, places)


def report_manual(report: Report, program: Path, manual: Path) -> None:
    with (
        new_library(LECTERN_ALLOW_DIRS=str(manual.parent)) as settings,
        closing(Session(program, settings)) as session,
    ):
        with watching_memory(session.process.pid) as totals:
            places = places_in(session, manual)
        report_sections(report, f"{len(places):,} sections of the manual", session, places)
        peak = max(memory_mib(session.process.pid, "VmHWM"), *totals)
        report.row("peak memory, manual", f"{peak:.0f} MiB", "", MANUAL_MIB, met=peak <= MANUAL_MIB)


def main() -> int:
    parser = options_parser(__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with PDFs of papers under it")
    parser.add_argument("manual", type=Path, help="a long PDF with bookmarks")
    options = parser.parse_args()
    report = Report("Work", "lectern", "Beside", "Target")
    ours, empty = start_ms(options.program)
    cells = "start", f"{ours:.1f} ms", f"empty program {empty:.1f} ms", f"{START_RATIO} times"
    report.row(*cells, met=ours <= START_RATIO * empty)
    report_papers(report, options.program, options.corpus.resolve())
    report_manual(report, options.program, options.manual.resolve())
    return report.status


if __name__ == "__main__":
    sys.exit(main())
