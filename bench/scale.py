"""Times a running server on libraries of 2,000 and 20,000 papers with 40 references each.

The papers are JATS, made from a folder of Markdown papers. Some works are cited far more than
others, and one by a tenth of the papers. Exits 1 if a target is missed in the largest library.
"""

import json
import random
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from html import escape
from pathlib import Path

from search import make_queries, vary
from support import Report, Session, Settings, new_library, options_parser, wall_seconds

REFERENCES = 40
WORKS = 200_000
BATCH = 500
FAMOUS = "10.5555/work.0"
UNREAD_QUERIES = ("neural", "learning model", "translation", "attention", "corpus annotation")


class Papers:
    def __init__(self, folder: Path) -> None:
        self.texts = [path.read_text() for path in sorted(folder.glob("*.md"))]
        self.words = re.findall(r"\b[a-z]{5,12}\b", " ".join(self.texts))

    def title(self, seed: str) -> str:
        return " ".join(random.Random(seed).choices(self.words, k=8)).capitalize()

    def names(self, seed: str) -> str:
        families = random.Random(seed).choices(self.words, k=4)
        name = "<name><surname>{}</surname><given-names>A</given-names></name>"
        return "".join(name.format(family.capitalize()) for family in families)

    def reference(self, place: int, work: int) -> str:
        return (
            f'<ref id="r{place}"><label>{place + 1}</label>'
            '<element-citation publication-type="journal"><person-group person-group-type="author">'
            f"{self.names(f'by {work}')}</person-group>"
            f"<article-title>{self.title(f'work {work}')}</article-title>"
            f"<source>Journal of Examples</source><year>{1980 + work % 40}</year>"
            f"<volume>{work % 90 + 1}</volume><fpage>{work}</fpage><lpage>{work + 9}</lpage>"
            f'<pub-id pub-id-type="doi">10.5555/work.{work}</pub-id></element-citation></ref>'
        )

    def body(self, number: int) -> str:
        text = vary(self.texts[number % len(self.texts)], number // len(self.texts))
        parts, cited = [], 0
        for block in escape(text).split("\n\n")[1:]:
            if block.startswith("#"):
                parts.append(f"</sec><sec><title>{block.lstrip('# ')}</title>")
                continue
            place, cited = cited % REFERENCES, cited + 1
            parts.append(
                f'<p>{block} <xref ref-type="bibr" rid="r{place}">[{place + 1}]</xref></p>'
            )
        return f"<sec>{''.join(parts)}</sec>"

    def jats(self, number: int) -> str:
        """Each paper is one of the works, so that some cite others."""
        rng = random.Random(number)
        works = [int(WORKS ** (0.3 + 0.7 * rng.random())) for _ in range(REFERENCES)]
        works[0] *= number % 10 > 0
        own = 1000 + 3 * number
        return (
            f'<article><front><article-meta><article-id pub-id-type="doi">10.5555/work.{own}'
            f"</article-id><title-group><article-title>{self.title(f'work {own}')}</article-title>"
            '</title-group><contrib-group><contrib contrib-type="author">'
            f"{self.names(f'by {own}')}</contrib></contrib-group>"
            f"<pub-date><year>{1980 + own % 40}</year></pub-date></article-meta></front>"
            f"<body>{self.body(number)}</body><back><ref-list>"
            f"{''.join(self.reference(*pair) for pair in enumerate(works))}"
            "</ref-list></back></article>"
        )

    def add(self, program: Path, settings: Settings, numbers: range) -> int:
        """Returns the bytes of their files."""
        size = 0
        for first in numbers[::BATCH]:
            with tempfile.TemporaryDirectory() as folder:
                for number in range(first, min(first + BATCH, numbers.stop)):
                    size += Path(folder, f"{number}.nxml").write_bytes(self.jats(number).encode())
                wall_seconds([program, "add", folder], settings)
        return size


def median_ms(session: Session, tool: str, calls: list[dict[str, object]]) -> float:
    seconds = []
    for arguments in calls:
        session.call(tool, **arguments)
        seconds.append(session.seconds)
    return 1000 * statistics.median(seconds)


def peak_mib(session: Session) -> float:
    status = Path(f"/proc/{session.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def longest_wait_of_a_writer(program: Path, settings: Settings) -> float:
    """While `doctor` runs, in seconds."""
    longest = 0.0
    path = Path(settings["LECTERN_HOME"], "library.db")
    with (
        closing(sqlite3.connect(path, timeout=600, isolation_level=None)) as db,
        subprocess.Popen([program, "doctor"], env=settings, stdout=subprocess.DEVNULL) as doctor,
    ):
        while doctor.poll() is None:
            start = time.perf_counter()
            db.executescript("BEGIN IMMEDIATE; UPDATE last_cleanup SET ran_at = ran_at; COMMIT")
            longest = max(longest, time.perf_counter() - start)
            time.sleep(0.1)
    if doctor.returncode:
        raise SystemExit("doctor failed")
    return longest


def measure(program: Path, settings: Settings, queries: list[str]) -> dict[str, float]:
    figures = {}
    with closing(Session(program, settings)) as session:
        figures["scope=unread with a query, ms"] = median_ms(
            session, "ctx_search", [{"scope": "unread", "queries": [q]} for q in UNREAD_QUERIES]
        )
        figures["its peak memory, MiB"] = peak_mib(session)
        figures["cited_by, first page, ms"] = median_ms(
            session, "ctx_url_read", [{"url": FAMOUS, "mode": "cited_by"}] * 5
        )
        figures["a search, ms"] = median_ms(
            session, "ctx_search", [{"queries": [query]} for query in queries]
        )
    figures["a writer's longest wait for doctor, s"] = longest_wait_of_a_writer(program, settings)
    return figures


def main() -> int:
    parser = options_parser(__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--sizes", type=json.loads, default=[2000, 20000])
    options = parser.parse_args()
    papers = Papers(options.corpus)
    queries = make_queries(options.corpus, papers.texts)
    columns, sources = [], 0
    with new_library() as settings:
        for first, end in zip([0, *options.sizes], options.sizes, strict=False):
            sources += papers.add(options.program, settings, range(first, end))
            size = Path(settings["LECTERN_HOME"], "library.db").stat().st_size
            columns.append(measure(options.program, settings, queries))
            columns[-1]["the library's size over its sources'"] = size / sources
    report = Report("", *(f"{size:,} papers" for size in options.sizes), "Target")
    for name, target in zip(columns[0], (100, 60, 50, 40, 1, 2.5), strict=True):
        cells = (f"{column[name]:.2f}" for column in columns)
        report.row(name, *cells, target, met=columns[-1][name] <= target)
    return report.status


if __name__ == "__main__":
    sys.exit(main())
