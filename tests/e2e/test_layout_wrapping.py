"""Text that is wrapped round figures is read in order, and stays text."""

import itertools
import math
import re

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from support import pdfs
from support.pdfs import BOLD, ROMAN, Flow, Picture, Text
from support.program import blocks

BASELINES = range(100, 700, 12)


def bulge(y):
    """Half the width of a round figure in the middle of the page."""
    return math.sqrt(max(110**2 - (y - 350) ** 2, 0))


def figure(left, right):
    return [
        Picture(left, 280, right, 400),
        Text("Figure 1: Moss on a stone beside the river", left, 412, size=8),
        Text("as it was seen in the northern shade then.", left, 422, size=8),
    ]


# The number of columns, the (baseline, left, right) of each line in reading order, and the figures.
PAGES = {
    "round, at the left": (1, [(y, 72 + 2.8 * bulge(y), 540) for y in BASELINES], figure(72, 200)),
    "left, then right": (
        1,
        [(y, 320 if 200 < y < 350 else 72, 290 if 350 < y < 520 else 540) for y in BASELINES],
        [Picture(72, 205, 300, 340), Picture(310, 360, 540, 510)],
    ),
    "between two columns": (
        2,
        [(y, 72, 296 - bulge(y)) for y in BASELINES]
        + [(y, 316 + bulge(y), 540) for y in BASELINES],
        figure(236, 376),
    ),
    "over a column and a half": (
        2,
        [(y, 72, 296) for y in BASELINES if not 270 < y < 440]
        + [(y, 420 if 270 < y < 440 else 316, 540) for y in BASELINES],
        [Picture(72, 280, 400, 400), Text(f"Figure 1: {pdfs.prose(1)[:95]}", 72, 412, size=8)],
    ),
}


def fill(lines):
    """Sets words that all differ, in alphabetical order."""
    words = ("word" + "".join(letters) for letters in itertools.product("abcdeghno", repeat=4))
    for y, left, right in lines:
        count = int((right - left) / stringWidth("wordnnnn ", ROMAN, 10))
        yield Text(" ".join(itertools.islice(words, count)), left, y)


@pytest.mark.parametrize("shape", PAGES)
def test_wrapped_text_is_read_in_order(lectern, shape):
    columns, lines, figures = PAGES[shape]
    flow = Flow(columns)
    flow.banner("A Study of Moss on Stones", BOLD, 18)
    for number, title in enumerate(["Abstract", "1 Introduction", "2 Method", "3 Results"]):
        flow.heading(title)
        flow.paragraph(pdfs.prose(number, 12))
    text = list(fill(lines))
    pdf = pdfs.placed(*flow.pages, figures + text)
    document = lectern.export("-", "--engine", "layout", "--no-store", stdin=pdf)
    paragraphs = " ".join(b["text"] for b in blocks(document) if b["type"] == "paragraph")
    assert document["engine"] == "layout"
    assert re.findall(r"word\w+", paragraphs) == " ".join(line.text for line in text).split()
