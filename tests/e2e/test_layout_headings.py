"""The section tree that the layout engine finds in the house styles of journals and theses."""

import textwrap

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from support.program import sections
from test_layout import BODY, BOLD, FILLER, ITALIC, LEADING, Paper, outline, texts


@pytest.fixture
def parse(lectern, tmp_path):
    return lambda paper: lectern.export(paper.save(tmp_path / "paper.pdf"), "--engine", "layout")


def tree(document):
    return [(depth, title) for depth, _, title in outline(document)]


def run_in(paper, *pieces, indent=0):
    """A paragraph that opens with pieces of text, each in its own font."""
    paper.line("")
    x, y = 72 + indent, paper.y + LEADING
    paper.pages[-1].pop()
    for text, font in (*pieces, ("The snails were counted again before the sun came up.", BODY)):
        paper.put(x, y, text, font)
        x += width(text, font)
    paper.text(FILLER * 4)


def width(text, font, size=10):
    return stringWidth(text, font, size)


def bibliography(paper):
    paper.heading("References")
    paper.text("[1] B. Sample. Walls and their visitors. Garden Letters, 2020.")


def test_lettered_sections_are_appendices_and_may_run_in(parse):
    paper = Paper()
    paper.section("1 Introduction")
    paper.finish()
    paper.section("A Raw counts")
    run_in(paper, ("A.1. ", BODY), ("By night. ", BOLD))
    document = parse(paper)
    assert outline(document)[-2:] == [(1, "A", "Raw counts"), (2, "A.1", "By night")]
    roles = [section.get("role") for _, section in sections(document)]
    assert roles[-3:] == ["results", "appendix", "appendix"]


def test_a_chapter_label_joins_its_title(parse):
    titles = ["Introduction", "Damp mortar", "Conclusion"]
    paper = Paper()
    for number, title in enumerate(titles, 1):
        paper.heading(f"Chapter {number}", size=14)
        paper.section(title, size=17)
    assert outline(parse(paper)) == [(1, str(n), title) for n, title in enumerate(titles, 1)]


def test_a_letter_runs_its_headings_in_before_a_dash(parse):
    titles = ["Introduction", "Damp mortar", "Dry bricks", "Conclusion"]
    paper = Paper()
    for title in titles:
        run_in(paper, (title, ITALIC), (".—", BODY), indent=10)
    document = parse(paper)
    assert tree(document) == [(1, title) for title in titles]
    assert not any("—" in text for text in texts(document))


def test_centring_alone_tells_the_top_level(parse):
    expected = [(1, "Method"), (2, "Walls"), (2, "Snails"), (1, "Results"), (1, "Discussion")]
    paper = Paper()
    measure = max(width(line, BODY) for line in textwrap.wrap(FILLER * 5, paper.width))
    for depth, title in expected:
        paper.y -= LEADING
        paper.put(72 + (depth == 1) * (measure - width(title, BOLD)) / 2, paper.y, title, BOLD)
        paper.y -= LEADING + 4
        paper.text(FILLER * 5)
    assert tree(parse(paper)) == expected


def test_an_essay_names_its_sections_freely(parse):
    titles = ["Why snails", "“Wet” walls", "Damp mortar", "Last words"]
    paper = Paper()
    paper.text(FILLER * 50)
    for title in titles:
        paper.section(title)
    bibliography(paper)
    assert tree(parse(paper)) == [(1, title) for title in titles]


def test_methods_after_the_references_keep_their_subsections(parse):
    paper = Paper()
    paper.section("Results")
    paper.section("Discussion")
    bibliography(paper)
    paper.section("Methods")
    paper.section("Walls", size=10)
    paper.section("Counting", size=10)
    assert tree(parse(paper))[-3:] == [(1, "Methods"), (2, "Walls"), (2, "Counting")]


def test_a_paper_in_another_language(parse):
    titles = ["Einleitung", "Material und Methoden", "Ergebnisse und Diskussion", "Fazit"]
    paper = Paper()
    for title in titles:
        paper.section(title)
    assert tree(parse(paper)) == [(1, title) for title in titles]


def test_claims_and_formulas_are_no_headings(parse):
    paper = Paper()
    for title in ("Introduction", "Claim 2", "Methods", "count = walls + snails", "Results"):
        paper.section(title)
    assert tree(parse(paper)) == [(1, "Introduction"), (1, "Methods"), (1, "Results")]


@pytest.mark.parametrize(("subsections", "depths"), [(1, {1, 2}), (3, {1, 2, 3})])
def test_leads_are_a_third_level_only_if_several_subsections_have_them(parse, subsections, depths):
    paper = Paper()
    paper.section("Introduction")
    paper.section("Methods")
    for index, title in enumerate(("Walls", "Snails", "Weather")):
        paper.section(title, size=11)
        for lead in ("By day. ", "At dusk. ", "By night. ") if index < subsections else ():
            run_in(paper, (lead, ITALIC))
    assert {depth for depth, _ in tree(parse(paper))} == depths
