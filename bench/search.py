"""Times ctx_search over MCP, and adding a paper, in libraries of 200 and 2,000 papers.

The corpus is a folder of Markdown papers. Exits 1 if, in the largest library, the median search
takes 30 ms or is slower than a plain FTS5 query, or adding a paper has become slower.
"""

import json
import random
import re
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from support import Session, Settings, new_library, options_parser, wall_seconds

SIZES = (200, 2000)
BATCH = 100
QUERY_COUNT = 100
TARGET_MS = 30
FLAT_RATIO = 1.5
PLAIN_QUERY = """
    SELECT text FROM passages WHERE id IN
    (SELECT rowid FROM passage_index WHERE passage_index MATCH ? ORDER BY rank LIMIT 3)
"""


def vary(paper: str, copy: int) -> str:
    """A different paper in each round: a tenth of the long words become new words."""
    rng = random.Random(copy)
    ending = "x" + chr(ord("a") + copy % 26)
    text = re.sub(r"[a-z]{7,}", lambda word: word[0] + ending * (rng.random() < 0.1), paper)
    return f"{text}\n\nCopy {copy}.\n"


def make_queries(corpus: Path, papers: list[str]) -> list[str]:
    """The `question` fields of the corpus's *.jsonl files, or else runs of words from it."""
    rng = random.Random(0)
    lines = [line for path in corpus.glob("*.jsonl") for line in path.read_text().splitlines()]
    if lines:
        return [json.loads(line)["question"] for line in rng.choices(lines, k=QUERY_COUNT)]
    texts = [re.findall(r"[A-Za-z]+", paper) for paper in rng.choices(papers, k=QUERY_COUNT)]
    return [" ".join(words[rng.randrange(len(words)) :][:6]) for words in texts]


def write_batch(papers: list[str], first: int, folder: Path) -> Iterator[Path]:
    for number in range(first, first + BATCH):
        path = folder / f"{number}.md"
        path.write_text(vary(papers[number % len(papers)], number // len(papers)))
        yield path


def add_ms(program: Path, settings: Settings, files: list[Path]) -> float:
    """The time to add one of these files."""
    return 1000 * wall_seconds([program, "add", *files], settings) / len(files)


def search_ms(program: Path, settings: Settings, queries: list[str]) -> tuple[float, float]:
    """The median times of ctx_search and of a plain FTS5 query, which take turns."""
    ours, plain = [], []
    with (
        closing(Session(program, settings)) as session,
        closing(sqlite3.connect(Path(settings["LECTERN_HOME"]) / "library.db")) as db,
    ):
        for query in queries:
            session.call("ctx_search", queries=[query])
            ours.append(session.seconds)
            words = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", query))
            start = time.perf_counter()
            db.execute(PLAIN_QUERY, [words]).fetchall()
            plain.append(time.perf_counter() - start)
    return 1000 * statistics.median(ours), 1000 * statistics.median(plain)


def main() -> int:
    parser = options_parser(__doc__)
    parser.add_argument("corpus", type=Path)
    options = parser.parse_args()
    papers = [path.read_text() for path in sorted(options.corpus.glob("*.md"))][: SIZES[0]]
    if not papers:
        parser.error(f"{options.corpus} has no *.md files")
    queries = make_queries(options.corpus, papers)

    adds: list[float] = []
    rows = []
    print("papers  add a paper  ctx_search  plain FTS5")
    with tempfile.TemporaryDirectory() as scratch, new_library() as settings:
        for first in range(0, SIZES[-1], BATCH):
            files = list(write_batch(papers, first, Path(scratch)))
            adds.append(add_ms(options.program, settings, files))
            if first + BATCH in SIZES:
                add = statistics.mean(adds[-SIZES[0] // BATCH :])
                ours, plain = search_ms(options.program, settings, queries)
                rows.append((add, ours, plain))
                print(f"{first + BATCH:6} {add:9.1f} ms {ours:8.1f} ms {plain:8.1f} ms", flush=True)
    add, ours, plain = rows[-1]
    return 0 if ours < TARGET_MS and ours <= plain and add <= FLAT_RATIO * rows[0][0] else 1


if __name__ == "__main__":
    sys.exit(main())
