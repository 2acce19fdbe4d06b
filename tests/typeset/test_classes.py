"""Manuscripts under many classes and bibliography styles, and from a word processor, read back with
the structure of their source."""

import re
import subprocess

import pytest

from office import office_document, office_paragraph, office_style
from support.classes import MATRIX
from support.manuscripts import ESSAY, STUDY
from support.marking import FLOORS, marks
from typesetters import office, paper_in


def check(lectern, pdf, manuscript):
    """Bookmarks and metadata are removed first, so that only the pages count."""
    bare = pdf.with_name("bare.pdf")
    subprocess.run(["qpdf", "--warning-exit-0", "--empty", "--pages", pdf, "--", bare], check=True)
    found = marks(lectern.export(bare), manuscript)
    assert {name: mark for name, mark in found.items() if mark < FLOORS[name]} == {}


@pytest.mark.parametrize("setting", MATRIX, ids=str)
def test_a_class(lectern, tmp_path, setting):
    check(lectern, paper_in(tmp_path / "tex", setting), setting.manuscript)


def typed(paper, spacing, capitals):
    """As authors type it: one size throughout, and levels told by weight, slant and capitals."""

    def style(name, layout="", text=""):
        layout += f' fo:line-height="{spacing}"'
        return office_style(name, "paragraph", paragraph=layout, text=f'fo:font-size="12pt" {text}')

    def entry(key, fields):
        names = [name.split(", ") for name in fields["author"].split(" and ")]
        authors = ", ".join(f"{family} {given[0]}" for family, given in names)
        return f"{key + 1}. {authors}. {fields['title']}. Stone Letters. {fields['year']};4:1-9."

    apart, bold = 'fo:margin-top="12pt" fo:keep-with-next="always"', 'fo:font-weight="bold"'
    styles = [
        style("title", 'fo:text-align="center" fo:margin-bottom="12pt"', bold),
        style("authors", 'fo:text-align="center"'),
        style("body", 'fo:text-indent="0.5in"'),
        style("plain"),
        style("level1", apart, bold + ' fo:text-transform="uppercase"' * capitals),
        style("level2", apart, bold + ' fo:font-style="italic"' * (not capitals)),
        style("level3", apart, 'fo:font-style="italic"'),
    ]
    parts = [("title", paper.title), ("authors", ", ".join(map(" ".join, paper.authors)))]
    parts += [("level1", "Abstract"), ("plain", paper.abstract)]
    for (depth, title), paragraphs in zip(paper.headings, paper.paragraphs, strict=True):
        parts.append((f"level{depth}", title))
        for text in paragraphs:
            parts.append(
                ("body", re.sub(r"~\\CITE\{k(\d+)\}", lambda m: f" [{int(m[1]) + 1}]", text))
            )
    parts.append(("level1", "References"))
    parts += [("plain", entry(*item)) for item in enumerate(paper.entries)]
    return office_document(styles, [office_paragraph(*part) for part in parts])


@pytest.mark.parametrize(
    ("paper", "spacing", "capitals"),
    [(STUDY, "200%", True), (STUDY, "115%", False), (ESSAY, "150%", True)],
    ids=["double-spaced", "close", "essay"],
)
def test_a_word_processor(lectern, tmp_path, paper, spacing, capitals):
    check(
        lectern, office(tmp_path / "office", "paper.fodt", typed(paper, spacing, capitals)), paper
    )
