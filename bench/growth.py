"""Checks that ten times the input costs at most twelve times the time and memory.

Documents of each kind are generated in two sizes, then parsed, stored and indexed. The PDFs are
copies of the example paper, joined by qpdf. Exits 1 if a ratio is too high.
"""

import itertools
import os
import random
import string
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from support import EXAMPLE, Report, new_library, options_parser

TARGET_RATIO = 12
ROUNDS = 3
SMALL_BYTES = 1_500_000
SMALL_COPIES = 100
VOCABULARY_SIZE = 20_000

# How a file opens, the unit that it repeats, and how it closes.
TEMPLATES = {
    "html": (
        "<!doctype html><title>Growth</title><article>",
        '<h2>{0}</h2><p>{1}. <a href="/{0}">{2}</a>.<p>{3}.<ul><li>{4}<li>{5}</ul>',
        "</article>",
    ),
    "md": ("# Growth\n\n", "## {0}\n\n{1}. [{2}](/{0}).\n\n{3}.\n\n- {4}\n- {5}\n\n", ""),
    "txt": ("", "{1}. {2}.\n{3}.\n\n{4}. {5}.\n\n", ""),
    "json": (
        "[",
        '{{"id": {0}, "title": "{1}", "tags": ["{2}", "{3}"], "text": "{4} {5}"}},',
        "0]",
    ),
    "tei.xml": (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>',
        '<div><head n="{0}">Part</head><p>{1}. {2}. {3}.</p><p>{4}. {5}.</p></div>',
        "</body></text></TEI>",
    ),
}


def sentences() -> Iterator[str]:
    """Made-up words, of which a few are common and most are rare."""
    rng = random.Random(0)
    words = [
        "".join(rng.choices(string.ascii_lowercase, k=rng.randint(2, 9)))
        for _ in range(VOCABULARY_SIZE)
    ]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
    while True:
        yield " ".join(rng.choices(words, cum_weights=weights, k=18)).capitalize()


def write_text(path: Path, scale: int) -> None:
    opening, unit, closing = TEMPLATES[path.name.partition(".")[2]]
    source = sentences()
    with path.open("w") as file:
        size = file.write(opening)
        for number in itertools.count(1):
            size += file.write(unit.format(number, *itertools.islice(source, 5)))
            if size >= scale * SMALL_BYTES:
                break
        file.write(closing)


def write_pdf(path: Path, scale: int) -> None:
    copies = [EXAMPLE] * (scale * SMALL_COPIES)
    subprocess.run(["qpdf", "--empty", "--pages", *copies, "--", path], check=True)


def cost(program: Path, path: Path, flags: list[str]) -> tuple[float, float]:
    """CPU seconds, the PDF worker's included, and the peak MiB of the larger process."""
    with new_library() as settings:
        command = [os.fspath(program), "read", os.fspath(path), *flags]
        process = subprocess.Popen(command, env=settings, stdout=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"lectern did not read {path.name}.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> int:
    options = options_parser(__doc__).parse_args()
    kinds: list[tuple[str, Callable[[Path, int], None], list[str]]] = [
        ("pdf", write_pdf, ["--engine=layout"]),
        ("pdf", write_pdf, ["--engine=flat"]),
    ]
    kinds += [(extension, write_text, []) for extension in TEMPLATES]
    report = Report("Input", "CPU time", "Ratio", "Peak memory", "Ratio")
    for extension, write, flags in kinds:
        with tempfile.TemporaryDirectory() as folder:
            small, large = Path(folder, f"small.{extension}"), Path(folder, f"large.{extension}")
            write(small, 1)
            write(large, 10)
            rounds = [
                (*cost(options.program, small, flags), *cost(options.program, large, flags))
                for _ in range(ROUNDS)
            ]
        time, memory, more_time, more_memory = (min(each) for each in zip(*rounds, strict=True))
        report.row(
            " ".join([extension, *flags]),
            f"{time:.2f} to {more_time:.2f} s",
            f"{more_time / time:.1f}",
            f"{memory:.0f} to {more_memory:.0f} MiB",
            f"{more_memory / memory:.1f}",
            met=max(more_time / time, more_memory / memory) <= TARGET_RATIO,
        )
    return report.status


if __name__ == "__main__":
    sys.exit(main())
