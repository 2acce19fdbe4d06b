"""The layout engine's bibliography and citations, on small papers typeset here."""

import textwrap

import pytest
from reportlab.pdfgen.canvas import Canvas

from support.program import blocks, sections

BODY, BOLD = "Times-Roman", "Times-Bold"
FILLER = "The snails were counted again on each wall before the sun had dried the bricks. "
NAMES = ["Abel", "Brook", "Cole", "Dunn", "Eames", "Frost", "Gale", "Hart", "Innes", "Judd"]
TOP, BOTTOM, LEFTS, WIDTH = 680, 110, (60, 320), 54


def entry(index):
    """An entry of two to four lines."""
    walls = " and the walls that they climb" * (index % 3)
    return (
        f"{NAMES[index % len(NAMES)]}, A., & Sample, B. ({1980 + index}). Snails{walls}. "
        f"Garden Letters, {index + 2}, 11-19."
    )


ENTRIES = [entry(index) for index in range(40)]


class Paper:
    """Flows lines down two columns. It starts with a body that has `citing` in it."""

    def __init__(self, path, citing=""):
        self.path, self.canvas = path, Canvas(str(path), pagesize=(612, 792))
        self.canvas.setFont(BOLD, 18)
        self.canvas.drawString(150, 720, "Counting Snails on Wet Garden Walls")
        self.column, self.y = 0, TOP
        self.section("Abstract", FILLER * 2)
        self.section("Introduction", FILLER * 3 + citing)
        self.section("Methods", FILLER * 20)
        self.section("Results")

    def line(self, text, indent=0, font=BODY, size=10):
        """Returns the box of the line."""
        if self.y < BOTTOM:
            self.column = 1 - self.column
            if self.column == 0:
                self.canvas.showPage()
            self.y = TOP
        left, y = LEFTS[self.column] + indent, self.y
        self.canvas.setFont(font, size)
        self.canvas.drawString(left, y, text)
        self.y -= size + 2
        return (left, y - 2, left + self.canvas.stringWidth(text), y + size - 2)

    def heading(self, title):
        self.y -= 12
        self.line(title, font=BOLD, size=12)
        self.y -= 4

    def text(self, text, size=10):
        for line in textwrap.wrap(text, WIDTH):
            self.line(line, size=size)

    def section(self, title, text=FILLER * 8):
        self.heading(title)
        self.text(text)

    def entries(self, entries=ENTRIES, label="", first=1, hang=14, space=0):
        for number, text in enumerate(entries, first):
            lines = textwrap.wrap(label.format(number) + text, WIDTH, break_on_hyphens=False)
            for index, line in enumerate(lines):
                self.line(line, max(hang if index else -hang, 0), size=9)
            self.y -= space


@pytest.fixture
def start(tmp_path):
    return lambda citing="": Paper(tmp_path / "paper.pdf", citing)


@pytest.fixture
def parse(lectern):
    def run(paper):
        paper.canvas.save()
        return lectern.export(paper.path, "--engine", "layout")

    return run


def raws(document):
    return [reference["raw"] for reference in document["references"]]


def titles(document):
    return [section["title"] for _, section in sections(document) if section.get("title")]


def body(document):
    return " ".join(block["text"] for block in blocks(document))


def cited(document):
    return [link["reference"] for block in blocks(document) for link in block.get("citations", [])]


SHAPES = {
    "bracketed": {"label": "[{}] "},
    "dotted": {"label": "{}. "},
    "bare": {"label": "{} "},
    "enclosed and flush": {"label": "({}) ", "hang": 0},
    "keyed": {"label": "[Key{}] "},
    "hanging": {},
    "first line indented": {"hang": -14},
    "spaced": {"hang": 0, "space": 5},
    "flush": {"hang": 0},
}


@pytest.mark.parametrize("title", ["References", "Literaturverzeichnis", None])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_list_is_split_into_its_entries(start, parse, shape, title):
    paper = start()
    if title:
        paper.heading(title)
    paper.y -= 0 if title else 20
    paper.entries(**SHAPES[shape])
    document = parse(paper)
    assert raws(document) == ENTRIES
    assert titles(document) == ["Introduction", "Methods", "Results"]
    assert "Garden Letters" not in body(document)


@pytest.mark.parametrize("shape", SHAPES)
def test_text_among_and_after_the_entries_stays_text(start, parse, shape):
    caption = "Figure 2: The northern wall as it stood in 2019, after a night of rain."
    life = "Ada Example received her degree in 1999 and has counted snails on walls ever since."
    paper = start()
    paper.heading("References")
    paper.entries(ENTRIES[:25], **SHAPES[shape])
    paper.y -= 40
    paper.text(caption, size=9)
    paper.y -= 20
    paper.entries(ENTRIES[25:], first=26, **SHAPES[shape])
    paper.y -= 30
    paper.text(life, size=9)
    paper.section("Appendix")
    document = parse(paper)
    assert raws(document) == ENTRIES
    assert caption in body(document)
    assert life in body(document)


def test_numbers_go_on_after_another_section(start, parse):
    paper = start("Walls [2] and bricks [39-40], but not the interval [0, 1].")
    paper.heading("References")
    paper.entries(ENTRIES[:38], "[{}] ")
    paper.section("Acknowledgements")
    paper.y -= 12
    paper.entries(ENTRIES[38:], "[{}] ", first=39)
    document = parse(paper)
    assert [reference["label"] for reference in document["references"]] == [
        str(number) for number in range(1, 41)
    ]
    assert cited(document) == ["b1", "b38", "b39"]


def test_a_supplement_cites_its_own_list(start, parse):
    paper = start("Walls [2].")
    paper.heading("References")
    paper.entries(ENTRIES[:5], "[{}] ")
    paper.section("Appendix", FILLER * 60)
    paper.y -= 12
    paper.text("Bricks were counted in the same way as before [2].")
    paper.heading("Supplementary References")
    paper.entries(ENTRIES[5:10], "[{}] ")
    document = parse(paper)
    assert raws(document) == ENTRIES[:10]
    assert cited(document) == ["b1", "b6"]


def test_numbered_steps_are_no_bibliography(start, parse):
    paper = start()
    paper.section("Discussion")
    paper.entries([f"Wet the wall that was built in {1990 + n}." for n in range(6)], "{}. ")
    assert raws(parse(paper)) == []


def test_broken_addresses_and_repeated_authors_are_restored(start, parse):
    paper = start("See Abel (1999; 2001).")
    paper.heading("References")
    paper.line("Abel, Ada. 1999. Snails. https://example.org/wet-", size=9)
    paper.line("walls/index.html", 14, size=9)
    paper.line("———. 2001. Slugs. Letters 2: 1-9. doi:10.1000/garden.", size=9)
    paper.line("2001.17", 14, size=9)
    document = parse(paper)
    assert raws(document) == [
        "Abel, Ada. 1999. Snails. https://example.org/wet-walls/index.html",
        "Abel, Ada. 2001. Slugs. Letters 2: 1-9. doi:10.1000/garden.2001.17",
    ]
    assert cited(document) == ["b0", "b1"]


def test_links_settle_a_citation_and_supply_a_doi(start, parse):
    paper = start()
    paper.canvas.linkRect("", "second", paper.line("Snails climb (Abel et al., 2001)."))
    paper.heading("References")
    paper.entries(["Abel, A., Cole, C., & Dunn, D. (2001). Snails. Garden Letters, 1, 1-9."])
    paper.canvas.bookmarkHorizontalAbsolute("second", paper.y + 10, left=LEFTS[paper.column])
    box = paper.line("Abel, A., Gale, G., & Hart, H. (2001). Slugs. Garden Press.", size=9)
    paper.canvas.linkURL("https://doi.org/10.1000/slugs", box)
    document = parse(paper)
    assert cited(document) == ["b1"]
    assert [reference.get("doi") for reference in document["references"]] == [None, "10.1000/slugs"]


def test_initials_are_not_the_letters_of_appendices(start, parse):
    entries = [
        f"{letter}. {name}. Snails and the walls that they climb at night. Garden Press, 2001."
        for letter, name in zip("EABCD", NAMES, strict=False)
    ]
    paper = start()
    paper.heading("References")
    paper.entries(entries, space=8)
    document = parse(paper)
    assert raws(document) == entries
    assert titles(document) == ["Introduction", "Methods", "Results"]
