"""The built-in layout engine, on small papers typeset here."""

import textwrap

import pytest
from reportlab.pdfgen.canvas import Canvas

from support.program import blocks, sections

BODY, BOLD, ITALIC = "Times-Roman", "Times-Bold", "Times-Italic"
TITLE = "Counting Snails on Wet Garden Walls"
ABSTRACT = (
    "We count the snails that climb a garden wall after rain, and find that they prefer the "
    "northern side whenever the mortar there stays damp until the morning."
)
FILLER = "The snails were counted again on each wall before the sun had dried the bricks. "
TOP, BOTTOM, LEADING = 720, 90, 12


class Paper:
    """Flows lines down the columns of letter pages, and draws them when it is saved."""

    def __init__(self, columns=1):
        self.lefts, self.width = ([72], 105) if columns == 1 else ([60, 320], 54)
        self.pages, self.column, self.top, self.y = [[]], 0, TOP, TOP
        self.bookmarks = []
        self.put(150, 720, TITLE, BOLD, 18)
        self.put(250, 695, "Ada Example", BODY, 11)
        self.top = self.y = 660
        self.heading("Abstract")
        self.text(ABSTRACT)

    def put(self, x, y, text, font=BODY, size=10):
        self.pages[-1].append((x, y, text, font, size))

    def next_column(self):
        self.column = (self.column + 1) % len(self.lefts)
        if self.column == 0:
            self.pages.append([])
            self.top = TOP
        self.y = self.top

    def line(self, text, font=BODY, size=10):
        if self.y < BOTTOM:
            self.next_column()
        self.put(self.lefts[self.column], self.y, text, font, size)
        self.y -= LEADING

    def heading(self, *lines, font=BOLD, size=12):
        self.y -= LEADING
        for text in lines:
            self.line(text, font, size)
        self.y -= 4

    def text(self, text=FILLER * 8):
        for line in textwrap.wrap(text, self.width):
            self.line(line)
        self.y -= 6

    def section(self, *lines, **style):
        self.heading(*lines, **style)
        self.text()

    def finish(self):
        self.section("2 Methods")
        self.section("3 Results")
        self.heading("References")
        self.text("[1] B. Sample. Walls and their visitors. Garden Letters, 2020.")

    def save(self, path, arrange=list):
        canvas = Canvas(str(path), pagesize=(612, 792))
        for number, page in enumerate(self.pages, 1):
            for x, y, text, font, size in arrange(page):
                canvas.setFont(font, size)
                canvas.drawString(x, y, text)
            for title, level, target in self.bookmarks:
                if target == number:
                    canvas.bookmarkPage(title)
                    canvas.addOutlineEntry(title, title, level)
            canvas.showPage()
        canvas.save()
        return path


@pytest.fixture
def parse(lectern, tmp_path):
    def run(paper, **options):
        return lectern.export(paper.save(tmp_path / "paper.pdf", **options), "--engine", "layout")

    return run


def outline(document):
    return [
        (depth, section.get("number") or "", section["title"])
        for depth, section in sections(document)
        if section.get("title")
    ]


def texts(document):
    return [block["text"] for block in blocks(document)]


def test_a_numbered_paper_gives_its_title_abstract_and_tree(parse):
    paper = Paper()
    paper.section("1 Introduction")
    paper.section("2 Methods")
    paper.section("2.1 Walls that face north and", "walls that do not", size=10)
    paper.text("1. Wet the wall.")
    paper.text("2. Wait for dusk.")
    paper.section("2.2 Counting", size=10)
    paper.section("3 Results")
    paper.section("References")
    paper.section("A Raw counts")
    paper.section("A.1 By night", size=10)
    document = parse(paper)
    assert (document["kind"], document["engine"]) == ("paper", "layout")
    assert (document["title"], document["abstract"]) == (TITLE, ABSTRACT)
    assert outline(document) == [
        (1, "1", "Introduction"),
        (1, "2", "Methods"),
        (2, "2.1", "Walls that face north and walls that do not"),
        (2, "2.2", "Counting"),
        (1, "3", "Results"),
        (1, "", "References"),
        (1, "A", "Raw counts"),
        (2, "A.1", "By night"),
    ]
    assert "Ada Example" in texts(document)
    assert any(text.endswith("Wet the wall.") for text in texts(document))


def test_letters_count_afresh_under_each_roman_numeral(parse):
    paper = Paper(columns=2)
    for top in ("I. INTRODUCTION", "II. METHODS", "III. RESULTS"):
        paper.section(top, font=BODY, size=10)
        paper.section("A. Walls", font=ITALIC, size=10)
        paper.section("B. Snails", font=ITALIC, size=10)
    assert [(depth, number) for depth, number, _ in outline(parse(paper))] == [
        entry for top in ("I", "II", "III") for entry in ((1, top), (2, "A"), (2, "B"))
    ]


def test_unnumbered_headings_are_nested_by_style(parse):
    styles = {1: {"size": 13}, 2: {"size": 10}, 3: {"font": ITALIC, "size": 10}}
    tree = [
        (1, "", "Introduction"),
        (1, "", "Methods"),
        (2, "", "A wall for each garden"),
        (3, "", "Brick"),
        (3, "", "Stone"),
        (2, "", "Counting"),
        (1, "", "Where snails go"),
        (1, "", "Discussion"),
    ]
    paper = Paper()
    for depth, _, title in tree:
        paper.section(title, **styles[depth])
    assert outline(parse(paper)) == tree


def test_a_bookmark_adds_a_heading_whose_style_occurs_once(parse):
    paper = Paper()
    paper.section("1 Introduction")
    paper.section("Earlier counts", font=ITALIC, size=10)
    paper.finish()
    assert (2, "", "Earlier counts") not in outline(parse(paper))
    paper.bookmarks = [("Introduction", 0, 1), ("Earlier counts", 1, 1), ("Methods", 0, 1)]
    assert (2, "", "Earlier counts") in outline(parse(paper))


@pytest.mark.parametrize(
    "arrange",
    [list, reversed, lambda page: sorted(page, key=lambda item: (-item[1], item[0]))],
    ids=["as read", "backwards", "row by row"],
)
def test_a_paragraph_runs_on_through_columns_and_pages(parse, arrange):
    long = " ".join(f"Then snail {n} was seen to go up the wet wall" for n in range(130)) + "."
    paper = Paper(columns=2)
    paper.heading("1 Introduction")
    paper.text(long)
    for _ in range(6):
        paper.text()
    paper.section("1.1 Aims", size=10)
    paper.text(FILLER * 60)
    paper.finish()
    assert long in texts(parse(paper, arrange=arrange))


def test_running_heads_page_numbers_and_line_numbers_stay_out(parse):
    paper = Paper()
    paper.section("1 Introduction")
    paper.text(FILLER * 130)
    paper.section("1.1 Aims", size=10)
    paper.text(FILLER * 70)
    paper.finish()
    clean = texts(parse(paper))
    for number, page in enumerate(paper.pages, 1):
        page += [(40, item[1], str(n), BODY, 8) for n, item in enumerate(list(page), 1)]
        page += [(72, 760, f"Garden Letters 7, page {number}", ITALIC, 9)]
        page += [(300, 40, str(number + 100), BODY, 10)]
    assert texts(parse(paper)) == clean


def test_broken_words_are_mended_and_compounds_keep_their_hyphens(parse):
    paper = Paper()
    paper.section("1 Introduction")
    paper.line("A slow-moving snail is easy to count, so we were able to make a complete obser-")
    paper.line("vation of every wall in the garden, and to record the path of each slow-")
    paper.line("moving visitor.")
    paper.finish()
    [text] = [text for text in texts(parse(paper)) if text.startswith("A slow")]
    assert "complete observation of" in text
    assert text.endswith("each slow-moving visitor.")


def test_an_exponent_does_not_fuse_with_its_base(parse):
    paper = Paper()
    paper.section("1 Introduction")
    paper.put(72, paper.y, "10")
    paper.put(82, paper.y + 4, "3", size=7)
    paper.put(88, paper.y, "snails live on the longest of the walls.")
    paper.y -= LEADING
    paper.finish()
    assert "10^3 snails live on the longest of the walls." in texts(parse(paper))


def test_text_without_headings_is_not_passed_off_as_a_paper(parse):
    paper = Paper()
    paper.text(FILLER * 40)
    document = parse(paper)
    assert (document["kind"], document["engine"]) == ("pdf", "layout")
    assert any("Neither section headings" in warning for warning in document["warnings"])
