"""Builds small PDFs for tests. Every builder returns bytes, the same on every run.

    placed([Text("Hello", 72, 100), Text("Loud", 72, 120, BOLD, 14)], [...page 2...])
    paper(sections=[("1 Introduction", [prose(1)]), ("1.1 Scope", [prose(2)])], columns=2)

Coordinates are in points from the top left, and `y` is the baseline.
"""

import io
import random
import subprocess
from dataclasses import dataclass

from PIL import Image
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

ROMAN, BOLD, ITALIC, MONO = "Times-Roman", "Times-Bold", "Times-Italic", "Courier"
LETTER = (612, 792)
MARGIN, GUTTER = 72, 20
VOCABULARY = (
    "the of and in a to with for each we that from moss stone river sample field layer "
    "measure shade growth water season slope record compare observe slowly northern damp"
)


@dataclass
class Text:
    text: str
    x: float = MARGIN
    y: float = 100
    font: str = ROMAN
    size: float = 10
    angle: float = 0
    tracking: float = 0

    def __call__(self, canvas, height):
        canvas.translate(self.x, height - self.y)
        canvas.rotate(self.angle)
        canvas.setFont(self.font, self.size)
        canvas.drawString(0, 0, self.text, charSpace=self.tracking)


@dataclass
class Bookmark:
    title: str
    y: float = MARGIN
    depth: int = 1

    def __call__(self, canvas, height):
        key = f"{canvas.getPageNumber()}/{self.y}/{self.title}"
        canvas.bookmarkPage(key, fit="XYZ", left=0, top=height - self.y)
        canvas.addOutlineEntry(self.title, key, self.depth - 1)


@dataclass
class Rule:
    left: float
    right: float
    y: float

    def __call__(self, canvas, height):
        canvas.setLineWidth(0.5)
        canvas.line(self.left, height - self.y, self.right, height - self.y)


@dataclass
class Picture:
    left: float = 0
    top: float = 0
    right: float = LETTER[0]
    bottom: float = LETTER[1]

    def __call__(self, canvas, height):
        image = ImageReader(Image.new("L", (16, 16), 200))
        size = (self.right - self.left, self.bottom - self.top)
        canvas.drawImage(image, self.left, height - self.bottom, *size)


def placed(*pages, size=LETTER, title="", password=None):
    """Each page is a list of the items above, or of any function of (canvas, page height)."""
    out = io.BytesIO()
    canvas = Canvas(out, pagesize=size, invariant=True, encrypt=password)
    canvas.setTitle(title)
    for items in pages:
        for item in items:
            canvas.saveState()
            item(canvas, size[1])
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def prose(seed, sentences=6):
    """A paragraph of filler that differs with the seed."""
    choose = random.Random(seed).choices
    words = VOCABULARY.split()
    return " ".join(" ".join(choose(words, k=12)).capitalize() + "." for _ in range(sentences))


class Flow:
    """Sets text down columns and across numbered pages. `pages` is what `placed` takes."""

    def __init__(self, columns=1):
        self.columns = columns
        self.width = (LETTER[0] - 2 * MARGIN - (columns - 1) * GUTTER) / columns
        self.pages = []
        self.new_page()

    def new_page(self):
        self.pages.append([Text(str(len(self.pages) + 1), LETTER[0] / 2, LETTER[1] - 40)])
        self.column, self.top, self.y = 0, MARGIN, MARGIN

    def need(self, height):
        if self.y + height <= LETTER[1] - MARGIN:
            return
        self.column, self.y = self.column + 1, self.top
        if self.column == self.columns:
            self.new_page()

    def banner(self, text, font=ROMAN, size=11):
        """Centred across all columns, which start below it."""
        for line in simpleSplit(text, font, size, LETTER[0] - 2 * MARGIN):
            self.y += 1.2 * size
            x = (LETTER[0] - stringWidth(line, font, size)) / 2
            self.pages[-1].append(Text(line, x, self.y, font, size))
        self.top = self.y = self.y + 14

    def paragraph(self, text, font=ROMAN, size=10, hang=0):
        for index, line in enumerate(simpleSplit(text, font, size, self.width - hang)):
            self.need(1.2 * size)
            self.y += 1.2 * size
            x = MARGIN + self.column * (self.width + GUTTER) + (hang if index else 0)
            self.pages[-1].append(Text(line, x, self.y, font, size))
        self.y += 6

    def heading(self, text, depth=1, bookmark=False):
        self.need(60)
        self.y += 8
        if bookmark:
            self.pages[-1].append(Bookmark(text, self.y, depth))
        self.paragraph(text, BOLD, 13 if depth == 1 else 11)


ABSTRACT = "We count the moss on stones beside a river. " + prose(0, 3)
SECTIONS = (
    ("1 Introduction", [prose(1) + " Moss was counted before [1].", prose(2)]),
    ("2 Method", [prose(3)]),
    ("2.1 Sites", [prose(4) + " We follow [2].", prose(5)]),
    ("2.2 Counting", [prose(6), prose(7)]),
    ("3 Results", [prose(8), prose(9) + " This agrees with [1, 3].", prose(10)]),
    ("4 Conclusion", [prose(11)]),
)
REFERENCES = (
    "[1] A. Example and B. Sample. Counting moss. Journal of Examples, 12(3):45-67, 2019.",
    "[2] C. Instance. A field guide to stones. Example Press, 2005.",
    "[3] D. Specimen. Shade and growth. In Proceedings of Examples, pages 1-9, 2021.",
)


def paper(
    title="A Study of Moss on Stones",
    authors="Ada Example and Bo Sample",
    abstract=ABSTRACT,
    sections=SECTIONS,
    references=REFERENCES,
    columns=1,
    bookmarks=False,
):
    """A section is (heading, paragraphs), as deep as its number; a third item sets a depth."""
    flow = Flow(columns)
    flow.banner(title, BOLD, 18)
    flow.banner(authors)
    if abstract:
        flow.heading("Abstract")
        flow.paragraph(abstract)
    for heading, paragraphs, *given in sections:
        depth = given[0] if given else heading.split()[0].rstrip(".").count(".") + 1
        flow.heading(heading, depth, bookmarks)
        for text in paragraphs:
            flow.paragraph(text)
    if references:
        flow.heading("References", 1, bookmarks)
    for entry in references:
        flow.paragraph(entry, size=9, hang=14)
    return placed(*flow.pages)


def plain(pages=2):
    """Pages of prose with no structure. Each starts with "This is page N."."""
    flow = Flow()
    for number in range(1, pages + 1):
        if number > 1:
            flow.new_page()
        flow.paragraph(f"This is page {number}. {prose(number)}")
        flow.paragraph(prose(-number - 1000))
    return placed(*flow.pages)


def slides(titles=("Moss on Stones", "Introduction", "Method", "Results", "Conclusion")):
    def slide(title):
        points = [Text(f"Point {n} about {title}", 80, 120 + 50 * n, size=22) for n in (1, 2, 3)]
        return [Text(title, 60, 70, "Helvetica-Bold", 32), *points]

    return placed(*map(slide, titles), size=(720, 405))


def encrypted():
    return placed([Text("A secret.")], password="password")


def image_only(pages=2):
    return placed(*[[Picture()]] * pages)


def scanned(pdf, folder):
    subprocess.run(
        ["pdftoppm", "-r", "200", "-gray", "-jpeg", "-", folder / "page"], input=pdf, check=True
    )

    def picture(path):
        return [lambda canvas, _: canvas.drawImage(ImageReader(str(path)), 0, 0, *LETTER)]

    path = folder / "scan.pdf"
    path.write_bytes(placed(*map(picture, sorted(folder.glob("page*")))))
    return path
