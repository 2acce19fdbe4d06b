"""Compares the CPU time that lectern and Readability take to read a folder of web pages.

Each reads all the pages in one process, and start-up is not counted. Exits 1 if lectern takes more
than a quarter of Readability's time. Run `npm ci` in this folder first.
"""

import gzip
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from support import ROOT, new_library, options_parser, wall_seconds

TARGET_RATIO = 0.25


def unpack(corpus: Path, scratch: Path) -> list[Path]:
    """Copies the corpus's *.html and *.html.gz files as plain HTML."""
    pages = []
    for source in sorted([*corpus.glob("*.html"), *corpus.glob("*.html.gz")]):
        data = source.read_bytes()
        pages.append(scratch / source.name.removesuffix(".gz"))
        pages[-1].write_bytes(gzip.decompress(data) if source.suffix == ".gz" else data)
    return pages


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def export_seconds(program: Path, pages: list[Path]) -> float:
    with new_library() as settings:
        before = children_seconds()
        wall_seconds([program, "export", "--no-store", *pages], settings)
        return children_seconds() - before


def lectern_seconds(program: Path, pages: list[Path], scratch: Path) -> float:
    """Start-up is taken to be the time for a page of one line."""
    tiny = scratch / "start-up.htm"
    tiny.write_text("<!doctype html><title>Start</title><p>One line.</p>")
    return export_seconds(program, pages) - export_seconds(program, [tiny])


def readability_seconds(pages: list[Path]) -> tuple[float, int]:
    """The time, and the number of pages that gave nothing."""
    done = subprocess.run(
        ["node", ROOT / "bench" / "readability.js", *pages], stdout=subprocess.PIPE, check=True
    )
    result = json.loads(done.stdout)
    return result["seconds"], result["failures"]


def main() -> int:
    parser = options_parser(__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of *.html or *.html.gz files")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        pages = unpack(arguments.corpus, Path(folder))
        if not pages:
            parser.error(f"{arguments.corpus} holds no pages")
        ours = lectern_seconds(arguments.program, pages, Path(folder))
        theirs, failures = readability_seconds(pages)
    print(f"{len(pages)} pages, CPU time a page")
    print(f"lectern      {1000 * ours / len(pages):6.1f} ms")
    print(f"Readability  {1000 * theirs / len(pages):6.1f} ms ({failures} pages gave nothing)")
    print(f"ratio        {ours / theirs:6.3f} (the target is at most {TARGET_RATIO})")
    return int(ours > TARGET_RATIO * theirs)


if __name__ == "__main__":
    sys.exit(main())
