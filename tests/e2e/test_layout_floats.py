"""Captions, figures, tables and algorithms in the layout engine, on pages typeset here."""

import pytest

from support import pdfs
from support.pdfs import BOLD, MONO, Flow, Picture, Rule, Text, placed, prose
from support.program import blocks

ROWS = [
    ["Site", "Stones", "Cover"],
    ["North bank", "120", "0.75"],
    ["South bank", "98", "0.31"],
    ["Island", "7", "0.90"],
]
BEFORE, AFTER = prose(2), prose(3)
TOP = 200  # of the room that is left for a float, on the second page


def table(rows=ROWS, top=TOP + 20, lefts=(150, 280, 380), ruled=True):
    items = [
        Text(cell, x, top + 14 * (r + 1), size=9)
        for r, row in enumerate(rows)
        for x, cell in zip(lefts, row, strict=True)
        if cell
    ]
    rules = [Rule(145, 470, top + 4 + 14 * r) for r in (0, 1, len(rows))]
    return items + (rules if ruled else [])


def caption(text, y=TOP + 14, x=150):
    return Text(text, x, y, size=9)


@pytest.fixture
def build(tmp_path):
    """Writes a paper that has `items` between two paragraphs, and any further pages."""

    def write(items, *pages):
        flow = Flow()
        flow.banner("A Study of Moss on Stones", BOLD, 18)
        flow.heading("Abstract")
        flow.paragraph(prose(0))
        for number, title in enumerate(["Introduction", "Method", "Results"], 1):
            flow.heading(f"{number} {title}")
            flow.paragraph(prose(10 + number, 12))
        flow.new_page()
        flow.y = TOP - 80
        flow.paragraph(BEFORE)
        flow.pages[-1] += items
        flow.y = TOP + 170
        flow.paragraph(AFTER)
        flow.heading("4 Conclusion")
        flow.paragraph(prose(4))
        path = tmp_path / "paper.pdf"
        path.write_bytes(placed(*flow.pages, *pages))
        return path

    return write


@pytest.fixture
def floats(lectern, build):
    """The floats of such a paper, whose paragraphs must come through whole."""

    def parse(items, *pages):
        found = blocks(lectern.export(build(items, *pages), "--engine", "layout"))
        paragraphs = [block["text"] for block in found if block["type"] == "paragraph"]
        assert BEFORE in paragraphs
        assert AFTER in paragraphs
        return [block for block in found if block["type"] in ("table", "figure", "code")]

    return parse


@pytest.mark.parametrize(
    ("printed", "label"),
    [
        ("Table 2: Moss by site.", "Table 2"),
        ("TABLE III. Moss by site", "Table III"),
        ("Table S1 Moss by site", "Table S1"),
        ("Tabela 4. Musgo por local.", "Table 4"),
        ("Supplementary Table 3: Moss.", "Supplementary Table 3"),
    ],
)
def test_a_table_has_its_label_and_cells(floats, printed, label):
    [found] = floats([caption(printed), *table()])
    assert (found["label"], found["rows"]) == (label, ROWS)
    assert found["text"].startswith(printed + "\n")


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("y", [TOP + 14, TOP + 98], ids=["above", "below"])
def test_a_caption_stands_on_either_side(floats, y, ruled):
    [found] = floats([caption("Table 1: Moss by site.", y), *table(ruled=ruled)])
    assert found["rows"] == ROWS


def test_a_title_follows_on_the_next_line(floats):
    [found] = floats([caption("TABLE II", TOP + 3, 285), caption("MOSS BY SITE", x=273), *table()])
    assert found["text"].startswith("TABLE II MOSS BY SITE\n")


def test_a_sentence_that_starts_with_a_label_is_no_caption(floats):
    assert floats([Text("Table 2 shows that moss prefers the northern bank.", y=TOP + 40)]) == []


def test_numbers_that_nearly_touch_stay_apart(floats):
    rows = [["Site", "A", "B"], ["North", "10.25", "11.50"], ["South", "12.75", "13.00"]]
    [found] = floats([caption("Table 1: Cover."), *table(rows, lefts=(150, 280, 305))])
    assert found["rows"] == rows


def test_a_cell_drawn_late_takes_its_place(floats):
    items = table([*ROWS[:2], ["South bank", "", "0.31"], ROWS[3]])
    [found] = floats([caption("Table 1: Cover."), *items, Text("98", 280, TOP + 62, size=9)])
    assert found["rows"] == ROWS


def test_a_wrapped_cell_is_one_but_a_sparse_row_is_its_own(floats):
    rows = [ROWS[0], ["North", "Large and", "1"], ["", "very wet", ""], ["Weir", "", "2"]]
    [found] = floats([caption("Table 1: Stones."), *table(rows)])
    assert found["rows"][1:] == [["North", "Large and very wet", "1"], ["Weir", "", "2"]]


def test_superscripts_and_notes_are_kept(floats):
    mark, note = Text("a", 293.5, TOP + 44.5, size=6), Text("Counted twice.", 150, TOP + 90, size=8)
    [found] = floats([caption("Table 1: Cover."), *table(), mark, note])
    assert found["rows"][1][1] == "120^a"
    assert found["notes"] == ["Counted twice."]


def test_a_ruled_table_needs_no_caption(floats):
    [found] = floats(table())
    assert found["rows"] == ROWS


def test_a_table_on_its_side(floats):
    page = [Text("Table 5: Moss by site.", 100, 600, size=9, angle=90)]
    for r, row in enumerate(ROWS):
        page += [Text(c, 120 + 14 * r, 600 - 120 * i, size=9, angle=90) for i, c in enumerate(row)]
    [found] = floats([], page)
    assert (found["label"], found["rows"]) == ("Table 5", ROWS)


def test_a_figure_holds_its_words_and_its_box_all_its_parts(floats):
    panels = [Picture(100, TOP, 290, TOP + 110), Picture(320, TOP, 510, TOP + 110)]
    axis = Text("Days of rain", 170, TOP + 120, size=7)
    [found] = floats([*panels, axis, caption("Fig. 2. Growth.", TOP + 140, 100)])
    assert (found["label"], found["text"]) == ("Figure 2", "Fig. 2. Growth.\nDays of rain")
    assert found["box"] == pytest.approx([100, TOP, 510, TOP + 142], abs=2)


def test_figures_side_by_side_keep_to_their_own(floats):
    items = [Picture(100, TOP, 290, TOP + 110), caption("Figure 1: Moss.", TOP + 125, 160)]
    items += [Picture(320, TOP, 510, TOP + 110), Text("dry", 400, TOP + 50, size=7)]
    found = floats([*items, caption("Figure 2: Stone.", TOP + 125, 380)])
    assert [block["box"][::2] for block in found] == [[100, 290], [320, 510]]


def test_a_figure_stops_at_a_short_sentence_of_the_body(floats):
    items = [Picture(72, TOP, 200, TOP + 20), Text("It is shown below.", 72, TOP + 50)]
    items += [Picture(72, TOP + 75, 510, TOP + 130), caption("Figure 1: Moss.", TOP + 145, 72)]
    [found] = floats(items)
    assert (found["text"], found["box"][1]) == ("Figure 1: Moss.", pytest.approx(TOP + 75, abs=2))


def test_a_caption_beside_its_figure(floats):
    [found] = floats([caption("Figure 3: Moss.", x=72), Picture(160, TOP, 500, TOP + 140)])
    assert found["box"] == pytest.approx([72, TOP, 500, TOP + 140], abs=2)


def test_an_algorithm_is_code_that_is_read_with_its_caption(lectern, build):
    items = [Rule(72, 540, TOP + y) for y in (2, 18, 62)] + [caption("Algorithm 1 Count", x=72)]
    for row, (x, text) in enumerate([(72, "for each stone"), (82, "count moss"), (72, "end")]):
        items.append(Text(text, x, TOP + 30 + 12 * row, MONO, 9))
    reply = lectern.read(build(items), "--engine", "layout", "--section", "Algorithm 1")
    assert "Algorithm 1 Count\n\n```\nfor each stone\n  count moss\nend\n```" in reply


def test_a_caption_in_the_margin_beside_its_table(floats):
    [found] = floats([caption("Table 1 Moss", TOP + 28, 72), *table()])
    assert (found["label"], found["rows"]) == ("Table 1", ROWS)


def test_stacked_error_bounds_keep_their_digits_together(floats):
    bounds = [Text("+16.8", 293.5, TOP + 44.5, size=6), Text("-26.7", 293.5, TOP + 50, size=6)]
    items = table()
    [found] = floats([caption("Table 1: Cover."), *items[:5], *bounds, *items[5:]])
    assert found["rows"][1][1] == "120^{+16.8}_{-26.7}"


def test_the_box_of_a_ruled_figure_holds_the_prose_in_it(floats):
    words = prose(7, 3).split()
    items = [
        Rule(72, 540, TOP + 10),
        *(Text(" ".join(words[n * 18 : n * 18 + 18]), 72, TOP + 30 + 12 * n) for n in (0, 1)),
        Text("(count moss)", 90, TOP + 90, MONO, 9),
        Text("(count stones)", 90, TOP + 102, MONO, 9),
        Rule(72, 540, TOP + 110),
        caption("Figure 1: A program that counts.", TOP + 124, 230),
    ]
    (figure,) = [block for block in floats(items) if block["type"] == "figure"]
    assert words[0] not in figure["text"].split()
    assert figure["box"][1] == pytest.approx(TOP + 10, abs=1)


def test_a_head_with_no_rule_above_it_belongs_to_its_table(floats):
    cells, (_, *rules) = table(ruled=False), table()[-3:]
    (found,) = floats([*cells, *rules, caption("Table 1: Moss by site.", TOP + 96)])
    assert found["rows"] == ROWS


def test_a_wrapped_head_at_the_end_of_a_ruled_group_spans_nothing(floats):
    def upright(x):
        return lambda canvas, height: canvas.line(x, height - TOP, x, height - TOP - 74)

    rows = [
        ("", "", "", "", "", "dry", "Mean"),
        ("Site", "A", "B", "C", "D", "days", "cover"),
        *((f"Wall {n}", *(str(n * k) for k in range(2, 8))) for n in range(1, 4)),
    ]
    cells = [
        Text(cell, 100 + 50 * i, TOP + 12 + 14 * r, size=9)
        for r, row in enumerate(rows)
        for i, cell in enumerate(row)
    ]
    rules = [*(pdfs.Rule(95, 440, TOP + y) for y in (0, 30, 74)), upright(140), upright(390)]
    (found,) = floats([*cells, *rules, caption("Table 1: Moss by site.", TOP + 96)])
    assert found["rows"][0] == ["Site", "A", "B", "C", "D", "dry days", "Mean cover"]


def test_a_table_goes_on_over_a_page_without_its_caption(lectern):
    def rows(numbers, top):
        cells = [(f"Wall {n}", str(3 * n), f"{n}.5") for n in numbers]
        return [
            Text(cell, 100 + 120 * i, top + 14 * r, size=9)
            for r, row in enumerate(cells)
            for i, cell in enumerate(row)
        ]

    head = [Text(cell, 100 + 120 * i, 120, size=9) for i, cell in enumerate(("Site", "N", "Mean"))]
    first = [Text("Table 1: Cover.", 100, 100, size=9), *head, *rows(range(1, 42), 134)]
    document = lectern.export("-", stdin=pdfs.placed(first, rows(range(42, 51), 80)))
    [found] = blocks(document)
    assert [row[0] for row in found["rows"]] == ["Site", *(f"Wall {n}" for n in range(1, 51))]


def test_slides_and_forms_get_no_tables(lectern):
    labels = ["Name", "Address", "Date of birth", "Telephone", "Signature"]
    form = [
        item
        for i, label in enumerate(labels)
        for item in (Text(f"{label}:", 72, 100 + 24 * i), Text("_" * 40, 200, 100 + 24 * i))
    ]
    for pdf in (pdfs.slides(), pdfs.placed(form)):
        assert "table" not in [block["type"] for block in blocks(lectern.export("-", stdin=pdf))]
