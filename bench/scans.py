"""Times lectern on a scan, beside Tesseract alone on the same pages and on all processors.

The scan is the first pages of a paper, printed to pictures. Tesseract gets those pictures ready
made, in one process for each processor. Exits 1 if the target is missed.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support import Report, Settings, new_library, options_parser, wall_seconds

PAGES, DPI, ROUNDS = 8, "300", 3
RATIO = 1.15


def make_scan(paper: Path, folder: Path) -> tuple[Path, list[Path]]:
    draw = ["pdftoppm", "-gray", "-jpeg", "-r", DPI, "-l", str(PAGES)]
    subprocess.run([*draw, paper, folder / "page"], check=True)
    pictures = sorted(folder.glob("page*"))
    subprocess.run(["img2pdf", *pictures, "-o", folder / "scan.pdf"], check=True)
    return folder / "scan.pdf", pictures


def tesseract_seconds(pictures: list[Path], settings: Settings) -> float:
    """Its own threads only slow it down, so it is given none."""
    alone = settings | {"OMP_THREAD_LIMIT": "1"}
    start = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda picture: wall_seconds(["tesseract", picture, "-"], alone), pictures))
    return time.perf_counter() - start


def main() -> int:
    parser = options_parser(__doc__)
    parser.add_argument("paper", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, new_library() as settings:
        scan, pictures = make_scan(options.paper, Path(folder))
        export = [options.program, "export", "--no-store", scan]
        rounds = [
            (wall_seconds(export, settings), tesseract_seconds(pictures, settings))
            for _ in range(ROUNDS)
        ]
    ratio, ours, theirs = statistics.median_low((a / b, a, b) for a, b in rounds)
    report = Report("Pages", "lectern", "Tesseract", "Ratio", "Target")
    cells = f"{ours:.1f} s", f"{theirs:.1f} s", f"{ratio:.2f}"
    report.row(len(pictures), *cells, RATIO, met=ratio <= RATIO)
    return report.status


if __name__ == "__main__":
    sys.exit(main())
