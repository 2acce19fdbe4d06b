"""Usage: python3 scripts/check-marks.py PROGRAM LEAST SCORER [SEED]

Opens the reading room's links to 200 random sentences of the scorer's papers, by each engine, and
checks that for the share LEAST the marked boxes cover the sentence's words and no others. Poppler
says which words lie under the boxes. Only letters and digits are compared, and a formula stands for
any that are no more than its LaTeX has.
"""

import functools
import html
import importlib
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

SENTENCES = 200
WORD = re.compile(r'(?s)<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>')


def letters(text: str) -> str:
    """Without ligatures, of which Poppler loses some."""
    return re.sub("[^a-z0-9]|[fil]", "", unicodedata.normalize("NFKD", text).lower())


def with_dollars(block: Any) -> str:
    text: bytes = block["text"].replace("$", " ").encode()
    for span in reversed(block.get("spans", [])):
        if span["type"] == "math":
            start, end = span["start"], span["end"]
            text = b"$".join((text[:start], text[start:end], text[end:]))
    return text.decode()


def legible(pdf: Path, texts: Iterable[str]) -> list[str]:
    """Poppler, the judge, cannot read or place some fonts. It must have most of the words."""
    words = (word[-1] for word in words_on(pdf, "0"))
    read = letters("".join(html.unescape(word) for word in words if len(word.split()) == 1))
    pieces = {text: re.findall(".{12}", letters("".join(text.split("$")[::2]))) for text in texts}
    return [text for text, its in pieces.items() if 2 * sum(p in read for p in its) > len(its)]


def sentences(node: Any) -> Iterator[str]:
    for section in node["sections"]:
        for block in section["blocks"]:
            if block["type"] == "paragraph":
                parts = re.split(r"(?<=[a-z]{3}\.) (?=[A-Z])", with_dollars(block))
                yield from (p for p in parts if 60 < len(p) < 900 and p.count("$") % 2 == 0)
        yield from sentences(section)


@functools.cache
def words_on(pdf: Path, page: str) -> list[tuple[str, ...]]:
    """Page 0 stands for all."""
    command = ["pdftotext", "-q", "-bbox", "-cropbox", "-f", page, "-l", page, str(pdf), "-"]
    return WORD.findall(subprocess.check_output(command, text=True))


def words_under(pdf: Path, box: str) -> str:
    page, *edges = box.split()
    left, top, right, bottom = map(float, edges)
    inside = [
        (float(x0), html.unescape(text))
        for x0, y0, x1, y1, text in words_on(pdf, page)
        if left <= (float(x0) + float(x1)) / 2 <= right
        and top <= (float(y0) + float(y1)) / 2 <= bottom
    ]
    return " ".join(text for _, text in sorted(inside))


def is_same(sentence: str, covered: str) -> bool:
    pieces = sentence.split("$")
    pattern = (f".{{0,{len(p)}}}" if i % 2 else letters(p) for i, p in enumerate(pieces))
    return re.fullmatch("".join(pattern), letters(covered)) is not None


def count_right(program: str, pdfs: list[Path], env: dict[str, str], seed: str) -> int:
    everything = []
    subprocess.run([program, "add", *pdfs], env=env, capture_output=True, check=True)
    for pdf in pdfs:
        export = [program, "export", str(pdf), "--format", "json"]
        document = json.loads(subprocess.check_output(export, env=env))
        everything += [
            (pdf, document["handle"], text) for text in legible(pdf, sentences(document))
        ]
    right = 0
    serve = [program, "serve", "--http", "0"]
    with subprocess.Popen(serve, env=env, stderr=subprocess.PIPE, text=True) as server:
        assert server.stderr
        room = server.stderr.readline().split()[-1].removesuffix("mcp")
        try:
            for pdf, handle, sentence in random.Random(seed).sample(everything, SENTENCES):
                link = f"{room}d/{handle.removeprefix('lectern:')}?{urlencode({'quote': sentence})}"
                page = build_opener(ProxyHandler({})).open(link).read().decode()
                boxes = "".join(re.findall('data-boxes="([^"]*)"', page)).split(",")
                covered = " ".join(words_under(pdf, box) for box in boxes if box)
                right += is_same(sentence, covered)
                if not is_same(sentence, covered):
                    print(f"{pdf.parent.name}\n  wanted: {sentence}\n  marked: {covered}")
        finally:
            server.terminate()
    return right


def main(program: str, least: str, scorer: str, seed: str = "0") -> int:
    sys.path.append(scorer)
    teis = sorted(Path(scorer, "../corpus/papers").glob("*/grobid.tei.xml"))
    recordings = {tei.with_name("paper.pdf"): tei for tei in teis}
    grobid = importlib.import_module("replay").serve(recordings)
    counts = []
    for engine, url in (("layout", ""), ("grobid", grobid)):
        with tempfile.TemporaryDirectory() as home:
            env = os.environ | {"GROBID_URL": url, "LECTERN_HOME": home}
            counts.append(count_right(program, list(recordings), env, seed))
        print(f"{engine}: {counts[-1]} of {SENTENCES} sentences")
    return 0 if min(counts) >= float(least) * SENTENCES else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
