"""The structure and the citation of letters, books and papers in real classes."""

import json
import sqlite3

import pytest

from support import classes, pdfs
from support.marking import marks
from support.pdfs import BOLD, ITALIC, Flow, Text, paper, placed, prose
from support.program import ROOT, sections


@pytest.mark.parametrize("setting", classes.FIXTURES, ids=str)
def test_a_typeset_manuscript_reads_as_its_source(lectern, setting):
    document = lectern.export(ROOT / "tests/fixtures/typeset" / f"{setting}.pdf")
    assert set(marks(document, setting.manuscript).values()) == {1}


def tree(document):
    return [(depth, s["number"], s["title"]) for depth, s in sections(document) if s["title"]]


def book(parts, label="Chapter {}"):
    """A title page, contents, and chapters with one section each. The body counts from 1."""
    chapters = [title for _, titles in parts for title in titles]
    flow = Flow()
    flow.banner("The Mosses of the Valley", BOLD, 24)
    flow.new_page()
    contents = flow.pages[-1]
    contents.append(Text("Contents", 72, 100, BOLD, 20))
    for index, (part, titles) in enumerate(parts):
        if part:
            flow.new_page()
            flow.pages[-1] += [
                Text(f"Part {'I' * (index + 1)}", 72, 300, BOLD, 22),
                Text(part, 72, 350, BOLD, 26),
            ]
        for title in titles:
            number = chapters.index(title) + 1
            flow.new_page()
            entry = f"{number} {title} {'. ' * 40}{len(flow.pages) - 2}"
            contents.append(Text(entry, 72, 120 + 20 * number))
            flow.paragraph(label.format(number), BOLD, 18)
            flow.paragraph(title, BOLD, 22)
            flow.paragraph(prose(number))
            flow.heading(f"{number}.1 Where to look", 2)
            flow.paragraph(prose(-number))
    for number, page in enumerate(flow.pages, -1):
        page[0].text = str(number) if number > 0 else ""
    return placed(*flow.pages)


CHAPTERS = ["On walls", "On trees", "In water", "In bogs"]


@pytest.mark.parametrize("label", ["Chapter {}", "Rozdzial {}.", "{}"])
def test_a_book_has_its_chapters_and_not_its_contents_as_headings(lectern, label):
    document = lectern.export("-", stdin=book([("", CHAPTERS)], label))
    assert tree(document) == [
        heading
        for n, title in enumerate(CHAPTERS, 1)
        for heading in [(1, str(n), title), (2, f"{n}.1", "Where to look")]
    ]
    assert document["page_labels"][2:] == ["1", "2", "3", "4"]


def test_parts_hold_their_chapters(lectern):
    document = lectern.export("-", stdin=book([("Dry", CHAPTERS[:2]), ("Wet", CHAPTERS[2:])]))
    found = [(depth, title) for depth, _, title in tree(document) if depth < 3]
    assert found == [
        (1, "Dry"),
        (2, "On walls"),
        (2, "On trees"),
        (1, "Wet"),
        (2, "In water"),
        (2, "In bogs"),
    ]


def test_headings_that_are_only_sometimes_in_capitals_are_one_level(lectern):
    titles = ["INTRODUCTION", "Methods", "Results", "DISCUSSION"]
    pdf = paper(sections=[(title, [prose(i), prose(-i)], 1) for i, title in enumerate(titles)])
    assert [(depth, title) for depth, _, title in tree(lectern.export("-", stdin=pdf))] == [
        (1, t) for t in titles
    ]


def with_first_page(
    *items,
    folio=lambda page: [],
    title="A Study of Moss on Stones",
    authors="Ada Example and Bo Sample",
):
    flow = Flow()
    flow.y = 120
    flow.banner(title, BOLD, 18)
    flow.banner(authors)
    flow.heading("Abstract")
    flow.paragraph(pdfs.ABSTRACT)
    for heading, paragraphs in pdfs.SECTIONS:
        flow.heading(heading, heading.count(".") + 1)
        for text in paragraphs * 2:
            flow.paragraph(text)
    flow.paragraph("The rarest moss of all grew behind the mill.")
    flow.heading("References")
    for entry in pdfs.REFERENCES:
        flow.paragraph(entry, size=9, hang=14)
    flow.pages[0] += items
    return placed(*(page[1:] + folio(n) for n, page in enumerate(flow.pages, 1)))


@pytest.mark.parametrize("banner", ["REVIEW Open Access", "Journal of Garden Botany"])
def test_a_banner_is_not_the_title(lectern, banner):
    pdf = with_first_page(Text(banner, 72, 80, BOLD, 20))
    assert lectern.export("-", stdin=pdf)["title"] == "A Study of Moss on Stones"


def test_italic_words_that_are_drawn_later_stay_in_their_place(lectern):
    line = [Text("The growth of", 100, 120, BOLD, 18), Text("on old walls", 276, 120, BOLD, 18)]
    pdf = with_first_page(*line, Text("Bryum", 218, 120, ITALIC, 18), title="")
    assert lectern.export("-", stdin=pdf)["title"] == "The growth of Bryum on old walls"


def test_every_author_is_kept(lectern):
    pdf = with_first_page(authors="Anwar ul Example, Bo Sample, Jr., and the Stone Wall Consortium")
    found = [(a["family"], a.get("suffix")) for a in lectern.export("-", stdin=pdf)["authors"]]
    assert found == [("ul Example", None), ("Sample", "Jr."), ("Stone Wall Consortium", None)]


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        (
            "Garden Letters 7 (2020) 11-19",
            ["@article", "{Garden Letters}", "volume = {7}", "11--19"],
        ),
        ("Example et al. Garden Letters (2020) 7:56", ["{Garden Letters}", "volume = {7}"]),
        ("Gard Lett. 2020;7(2):11-19", ["{Gard Lett}", "number = {2}", "11--19"]),
        ("Proceedings of the Moss Conference 2020, pages 11-19", ["@inproceedings", "11--19"]),
    ],
)
def test_the_citation_comes_from_the_first_page(lectern, line, fields):
    pdf = with_first_page(
        Text(line, 72, 50, size=8), Text("Copyright 2019 the authors", 72, 60, size=8)
    )
    entry = lectern.read("-", "--mode", "cite", stdin=pdf)
    assert [field for field in [*fields, "year = {2020}"] if field not in entry] == []


def test_locators_give_the_printed_page(lectern, tmp_path):
    path = tmp_path / "paper.pdf"
    path.write_bytes(with_first_page(folio=lambda n: [Text(str(2084 + n), 300, 760)] * (n > 1)))
    assert "p. 3 (printed 2087)" in lectern.read(
        path, "--mode", "verify", "--query", "behind the mill"
    )
    assert "p. 1 (printed 2085)" in lectern.read(
        path, "--mode", "verify", "--query", "We count the moss"
    )
    assert "p. 3 (printed 2087)" in lectern.run("search", "rarest mill").stdout


def test_page_labels_come_from_the_file_where_none_are_printed(lectern):
    def label(canvas, _):
        canvas.addPageLabel(0, "ROMAN_LOWER")
        canvas.addPageLabel(2, "ARABIC", start=7, prefix="S")

    document = lectern.export("-", stdin=with_first_page(label))
    assert document["page_labels"][:3] == ["i", "ii", "S7"]


def test_a_citation_key_outlasts_a_better_parse(lectern, tmp_path):
    path = tmp_path / "paper.pdf"
    path.write_bytes(paper())
    lectern.run("add", path)
    with sqlite3.connect(next(lectern.home.glob("*.db"))) as library:
        library.execute("UPDATE parses SET title = 'Open Access'")
        library.execute("UPDATE refs SET title = 'Misread entry'")
    library.close()

    def keys(*flags):
        entries = lectern.run("export", path, "--format", "csl-json", *flags).stdout
        return {entry["id"]: entry["title"] for entry in json.loads(entries)}

    before = keys(), keys("--references")
    lectern.read(path, "--force")
    assert [list(found) for found in (keys(), keys("--references"))] == [
        list(found) for found in before
    ]
    assert list(keys().values()) == ["A Study of Moss on Stones"]
