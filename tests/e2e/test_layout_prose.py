"""The layout engine's running text: notes, lists, formulas, listings, hyphens and order."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from support import pdfs
from support.pdfs import BOLD, ITALIC, MARGIN, MONO, ROMAN, Flow, Rule, Text, placed, prose
from support.program import blocks

LAYOUT = ("-", "--engine", "layout", "--no-store")
FULL = (
    "The moss on every stone beside the northern river was measured again in the damp season, and"
)


class Paper(Flow):
    """A paper whose second section is left open for a test to fill."""

    def __init__(self, columns=1):
        super().__init__(columns)
        self.banner("A Study of Moss on Stones", BOLD, 18)
        self.heading("Abstract")
        self.paragraph(pdfs.ABSTRACT)
        self.heading("1 Introduction")
        self.paragraph(prose(1))
        self.heading("2 Method")
        self.paragraph(prose(2, 3))

    def put(self, *items):
        self.pages[-1].extend(items)

    def run(self, x, y, *parts, size=10):
        """Sets parts side by side; "^2" is a superscript. Returns where they end."""
        for part in parts:
            text, font = part if isinstance(part, tuple) else (part, ROMAN)
            rise, scale = (0.36 * size, 0.7) if text[0] == "^" else (0, 1)
            text = text.removeprefix("^")
            self.put(Text(text, x, y - rise, font, scale * size))
            x += stringWidth(text, font, scale * size)
        return x

    def line(self, *parts, indent=0, skip=0):
        self.y += 12 + skip
        return self.run(MARGIN + indent, self.y, *parts)

    def fraction(self, x, top, bottom, size=10):
        width = max(stringWidth(part, ROMAN, size) for part in (top, bottom))
        for part, drop in ((top, -0.35 * size), (bottom, 0.95 * size)):
            left = x + 1 + (width - stringWidth(part, ROMAN, size)) / 2
            self.put(Text(part, left, self.y - 2.5 + drop, ROMAN, size))
        self.put(Rule(x + 1, x + 1 + width, self.y - 2.5))
        return x + width + 2.2

    def finish(self):
        self.heading("3 Results")
        self.paragraph(prose(3))
        self.heading("References")
        for entry in pdfs.REFERENCES:
            self.paragraph(entry, size=9, hang=14)
        return placed(*self.pages)


@pytest.fixture
def parse(lectern):
    def run(paper, kind="paragraph"):
        document = lectern.export(*LAYOUT, stdin=paper.finish())
        return [block for block in blocks(document) if block["type"] == kind]

    return run


def texts(found):
    return [block["text"] for block in found]


def with_footnote():
    paper = Paper()
    paper.line("Each plot of 4 m", "^2", " was searched for lichens", "^2", " before it rained.")
    paper.run(MARGIN, 705, "^2", "Lichens are not mosses, though they grow be-", size=8)
    paper.run(MARGIN, 715, "side them.", size=8)
    paper.new_page()
    return paper


def test_a_footnote_is_a_block_with_its_label(parse):
    (note,) = parse(with_footnote(), "footnote")
    assert note["label"] == "2"
    assert note["text"] == "Lichens are not mosses, though they grow beside them."


def test_a_call_is_linked_and_an_exponent_is_not(lectern):
    result = lectern.run("export", *LAYOUT, "--format", "markdown", stdin=with_footnote().finish())
    assert "4 m^2 was searched for lichens[^2] before" in result.stdout


def test_a_paragraph_goes_on_past_a_footnote(parse):
    paper = Paper()
    paper.y = 670
    paper.line(FULL + " so were the many")
    paper.run(MARGIN, 715, "^1", "A note at the foot of the page.", size=8)
    paper.new_page()
    paper.line("ferns that grow between them.")
    assert FULL + " so were the many ferns that grow between them." in texts(parse(paper))


def test_list_items_have_labels_and_depths(parse):
    paper = Paper()
    paper.line("1. Choose a stone", indent=10)
    paper.line("(a) in the shade", indent=25)
    paper.line("(b) in the sun", indent=25)
    paper.line("2. " + FULL, indent=10)
    paper.line("then weighed", indent=20)
    paper.line("– with care", indent=25)
    paper.line("– with scales", indent=25)
    items = [(b.get("label"), b.get("depth", 0), b["text"]) for b in parse(paper, "list_item")]
    assert items == [
        ("1.", 0, "Choose a stone"),
        ("(a)", 1, "in the shade"),
        ("(b)", 1, "in the sun"),
        ("2.", 0, FULL + " then weighed"),
        (None, 1, "with care"),
        (None, 1, "with scales"),
    ]


def test_counters_inside_a_sentence_make_no_list(parse):
    paper = Paper()
    paper.line(FULL + " we noted both")
    paper.line("(1) " + FULL + " also")
    paper.line("(2) the colour of the stone.")
    assert parse(paper, "list_item") == []


@pytest.mark.parametrize(
    ("top", "bottom", "written"),
    [("3 + 4", "2", r"\frac{3+4}{2}"), ("3", "4 + 5", r"\frac{3}{4+5}")],
)
def test_a_display_formula_is_one_block(parse, top, bottom, written):
    paper = Paper()
    x = paper.fraction(paper.line(("y", ITALIC), "^2", " = ", indent=200, skip=14), top, bottom)
    paper.put(Text(",", x, paper.y), Text("(7)", 525, paper.y))
    paper.line("where y is the depth of the moss.", skip=18)
    (formula,) = parse(paper, "formula")
    assert (formula["text"], formula["label"]) == (f"y^2 = {written},", "(7)")


def test_limits_become_scripts(parse):
    paper = Paper()
    x = paper.line(("s", ITALIC), " = ", indent=200, skip=16)
    paper.put(
        Text("9", x + 2, paper.y - 11, size=7),
        Text("∑", x, paper.y, "Symbol"),
        Text("k", x + 2, paper.y + 10, ITALIC, 7),
        Text("x", x + 11, paper.y, ITALIC),
        Text("(1)", 525, paper.y),
    )
    paper.y += 20
    assert texts(parse(paper, "formula")) == [r"s = \sum_k^9 x"]


def test_inline_mathematics_stays_in_its_paragraph(parse):
    paper = Paper()
    x = paper.fraction(paper.line("We scale by "), "1", "2 + 3", size=7)
    x = paper.run(x, paper.y, " and then by ", ("√", "Symbol"))
    paper.put(Rule(x, end := paper.run(x, paper.y, "4 + 5"), paper.y - 8.5))
    paper.run(end, paper.y, " which keeps the counts of small and of large stones within one")
    paper.line("range.")
    start = r"We scale by \frac{1}{2+3} and then by \sqrt{4+5} which"
    assert texts(parse(paper))[-2].startswith(start)


def test_underlined_text_is_no_fraction(parse):
    paper = Paper()
    short = "The moss on every stone was measured"
    paper.put(Rule(MARGIN, paper.line(short), paper.y + 1.5))
    paper.line(short)
    assert not any("\\" in text for text in texts(parse(paper)))


@pytest.mark.parametrize("face", ["LMMonoLt10-Bold", "LMMonoSlant10-Regular", "SFST1000"])
def test_a_listing_is_known_by_the_name_of_its_face(lectern, face):
    paper = Paper()
    paper.line(("for stone in river:", "Helvetica-Oblique"))
    paper.line(("count(stone)", "Helvetica-Oblique"))
    renamed = paper.finish().replace(b"/Helvetica-Oblique", f"/{face}".encode())
    assert "```\nfor stone in river:\ncount(stone)" in lectern.read(
        *LAYOUT, "--section", "2", stdin=renamed
    )


def test_a_listing_keeps_its_lines_and_indents(parse):
    paper = Paper()
    paper.line(("for stone in river:", MONO))
    paper.line(("count(stone)", MONO), indent=24)
    assert texts(parse(paper, "code")) == ["for stone in river:\n    count(stone)"]


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("mea-", "sured", "measured"),
        ("well-", "known", "well-known"),
        ("river-", "stone", "river-stone"),
        ("under-", "water", "underwater"),
        ("non-", "European", "non-European"),
        ("pre-", "and post-test", "pre- and post-test"),
        ("https:", "//example.org/a", "https://example.org/a"),
        ("https://example.", "org/a", "https://example.org/a"),
        ("https://example.org/wet-", "ness", "https://example.org/wet-ness"),
        ("https://example.org.", "Then", "https://example.org. Then"),
    ],
)
def test_words_are_mended_at_line_ends(parse, end, start, joined):
    paper = Paper()
    paper.line(f"{FULL} we saw {end}")
    paper.line(f"{start} here.")
    assert f"{FULL} we saw {joined} here." in texts(parse(paper))


def test_a_stretched_line_stays_in_its_paragraph(parse):
    paper = Paper()
    paper.line(FULL + " we noted the")
    paper.y += 12
    words = ("extraordinarily", "inconspicuous", "bryological", "communities", "surrounding")
    paper.put(*(Text(word, MARGIN + 100 * n, paper.y) for n, word in enumerate(words)))
    paper.line("them.")
    assert f"{FULL} we noted the {' '.join(words)} them." in texts(parse(paper))


def test_three_columns_are_read_in_turn(parse):
    paper = Paper(columns=3)
    paper.paragraph(prose(9, 40))
    assert prose(9, 40) in texts(parse(paper))


def test_turned_text_is_one_paragraph(parse):
    paper = Paper()
    paper.put(Text("words set on", 200, 690, angle=90), Text("their side here", 212, 690, angle=90))
    paper.new_page()
    assert "words set on their side here" in texts(parse(paper))
