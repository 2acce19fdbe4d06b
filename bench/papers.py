"""Times lectern on a folder of papers, beside pdftotext, which only extracts their flat text.

Every PDF under the folder is exported by the layout engine. Those that have a grobid.tei.xml next
to them are also added through a stand-in for GROBID that answers with it at once. The programs
take turns on each paper, and the median round counts. OCR is off, since pdftotext does none and
scans.py times it. Exits 1 if a target is missed.
"""

import statistics
import sys
from collections.abc import Callable
from pathlib import Path

from support import Report, Settings, Site, new_library, options_parser, serving, wall_seconds

EXPORT_RATIO = 0.65
ADD_RATIO = 1.25
BATCH_RATIO = 0.45
LEAST_SHARE_SENT = 0.9
RECORDING = "grobid.tei.xml"


def instant_grobid(papers: list[Path], asked: set[bytes]) -> type[Site]:
    """It knows a PDF by a piece from its middle, and notes each one that it is asked for."""
    recordings = {}
    for paper in papers:
        pdf = paper.read_bytes()
        recordings[len(pdf), pdf[len(pdf) // 2 :][:64]] = paper.with_name(RECORDING).read_bytes()

    class Grobid(Site):
        def do_GET(self) -> None:
            self.reply(200, b"true")

        def do_POST(self) -> None:
            body = self.body()
            start = body.index(b"\r\n\r\n", body.index(b'name="input"')) + 4
            for (size, piece), tei in recordings.items():
                if body.startswith(piece, start + size // 2):
                    asked.add(piece)
                    return self.reply(200, tei)
            self.reply(500, b"")

    return Grobid


def pdftotext_seconds(paper: Path, settings: Settings) -> float:
    return wall_seconds(["pdftotext", paper, "-"], settings)


def in_turns(papers: list[Path], command: list[str | Path], grobid: str) -> tuple[float, float]:
    """The seconds of lectern and of pdftotext, with one process a paper."""
    with new_library(GROBID_URL=grobid, LECTERN_OCR_LANGUAGES="") as settings:
        times = [
            (wall_seconds([*command, paper], settings), pdftotext_seconds(paper, settings))
            for paper in papers
        ]
    return sum(ours for ours, _ in times), sum(theirs for _, theirs in times)


def at_once(papers: list[Path], command: list[str | Path], grobid: str) -> tuple[float, float]:
    """The same, but lectern takes all the papers in one process."""
    with new_library(GROBID_URL=grobid, LECTERN_OCR_LANGUAGES="") as settings:
        theirs = sum(pdftotext_seconds(paper, settings) for paper in papers)
        return wall_seconds([*command, *papers], settings), theirs


def main() -> int:
    parser = options_parser(__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    papers = sorted(options.corpus.rglob("*.pdf"))
    recorded = [paper for paper in papers if paper.with_name(RECORDING).exists()]
    if not papers:
        parser.error(f"{options.corpus} holds no PDF")
    report = Report("Work", "Papers", "lectern", "pdftotext", "Ratio", "Target")

    def compare(
        work: str, count: int, target: float, run: Callable[[], tuple[float, float]]
    ) -> None:
        rounds = [run() for _ in range(options.rounds)]
        ratio, ours, theirs = statistics.median_low((a / b, a, b) for a, b in rounds)
        cells = f"{ours:.2f} s", f"{theirs:.2f} s", f"{ratio:.2f}"
        report.row(work, count, *cells, target, met=ratio <= target)

    export = [options.program, "export", "--engine=layout", "--no-store", "--format=json"]
    compare("export", len(papers), EXPORT_RATIO, lambda: in_turns(papers, export, ""))
    if recorded:
        asked: set[bytes] = set()
        add = [options.program, "add"]
        with serving(instant_grobid(recorded, asked)) as host:
            url = f"http://{host}"
            compare("add", len(recorded), ADD_RATIO, lambda: in_turns(recorded, add, url))
            compare(
                "add, all at once", len(recorded), BATCH_RATIO, lambda: at_once(recorded, add, url)
            )
        print(f"\n{len(asked)} of {len(recorded)} were sent to GROBID; any other seemed no paper.")
        if len(asked) < LEAST_SHARE_SENT * len(recorded):
            sys.exit("Too few went through the stand-in, so the times of add mean nothing.")
    return report.status


if __name__ == "__main__":
    sys.exit(main())
