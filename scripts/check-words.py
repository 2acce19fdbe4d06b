"""Usage: python3 scripts/check-words.py PROGRAM MOST PDF...

Checks that every word which a page shows is in the document, or else in a running head or foot, a
stamp or a watermark. The flat engine, which drops nothing but those, says what the pages show.
It keeps a head or foot that is printed only once, so MOST words may be missing; each is listed.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from operator import itemgetter
from typing import Any

WORD = re.compile(r"(?<!\S)[A-Z]?[a-z]{4,}(?=[.,;:]?(?!\S))")
# What these words announce has a field of its own in the document.
LABELS = """abstract summary resumo resumen keywords index terms words phrases palabras palavras
references referencias literatura citada continued next page"""
LONGEST_FURNITURE = 150  # characters


def export(program: str, pdf: str, engine: str) -> Any:
    with tempfile.TemporaryDirectory() as home:
        done = subprocess.run(
            [program, "export", pdf, "--format", "json", "--no-store", "--engine", engine],
            env=os.environ | {"GROBID_URL": "", "LECTERN_HOME": home},
            capture_output=True,
            check=False,
        )
    return json.loads(done.stdout) if done.returncode == 0 else None


def strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)


def letters(text: str) -> str:
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", text).lower())


def inner_lines(document: Any) -> Iterator[tuple[int, str]]:
    """The flat engine keeps a running head or a stamp the first time that it is printed, as a short
    block at either end of its page."""
    blocks = [block for section in document["sections"] for block in section["blocks"]]
    for page, group in groupby(blocks, key=itemgetter("page")):
        texts = [block["text"] for block in group]
        for place, text in enumerate(texts):
            if 0 < place < len(texts) - 1 or len(text) > LONGEST_FURNITURE:
                yield from ((page, line) for line in re.split("[\n\t]", text))


def lost_words(program: str, pdf: str) -> list[str]:
    shown, read = export(program, pdf, "flat"), export(program, pdf, "layout")
    if not shown:
        return []
    text = re.sub(r"\\(?:math|text|operator)[a-z]*", "", " ".join(strings(read)))
    kept = letters(text)
    # LaTeX has a subscript before a superscript, which a page may draw first.
    kept += letters(re.sub(r"_(\{[^{}]*\}|\w)\^(\{[^{}]*\}|\w)", r"\2\1", text))
    lines = list(inner_lines(shown))
    pages = Counter(key for _, key in {(page, letters(line)) for page, line in lines})
    return [
        f"{pdf} p. {page}: {word!r} of {line[:70]!r}"
        for page, line in lines
        if pages[letters(line)] == 1
        for word in WORD.findall(line)
        if word.lower() not in kept and word.lower() not in LABELS
    ]


def main() -> int:
    program, most, *pdfs = sys.argv[1:]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        lost = [
            line for found in pool.map(lambda p: lost_words(program, p), pdfs) for line in found
        ]
    print(*lost, f"{len(lost)} words lost in {len(pdfs)} PDFs", sep="\n")
    return 1 if len(lost) > int(most) else 0


if __name__ == "__main__":
    sys.exit(main())
