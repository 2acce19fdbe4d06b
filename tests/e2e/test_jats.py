"""JATS articles are papers."""

from pathlib import Path

import pytest

from support.program import blocks, sections

ARTICLE = Path(__file__).parent.parent / "fixtures" / "article.jats.xml"
FRONT = "<front><article-meta><title-group><article-title>T</article-title></title-group>"
FRONT += "</article-meta></front>"


@pytest.fixture
def paper(lectern):
    return lectern.export(ARTICLE)


def export(lectern, xml):
    return lectern.export("-", stdin=xml.encode())


def test_header(paper):
    assert (paper["kind"], paper["title"]) == ("paper", "Snails and CO_2")
    assert (paper["year"], paper["doi"]) == (2021, "10.1234/pond.7")
    (author,) = paper["authors"]
    assert (author["family"], author["affiliations"]) == ("Example", ["Pond Institute, Norway"])
    assert paper["abstract"] == "Background: Ponds sour.\n\nResults: Shells thin."
    assert paper["keywords"] == ["snails"]


def test_tree(paper):
    assert [(depth, s["number"] or "", s["title"]) for depth, s in sections(paper)] == [
        (1, "1", "Introduction"),
        (1, "2", "Methods"),
        (2, "2.1", "Model"),
        (1, "", "Acknowledgements"),
        (1, "A", "Tanks"),
        (1, "", "Author summary"),
    ]


def test_floats_and_notes_move_to_their_first_mention(paper):
    moved = paper["sections"][0]["blocks"][-2:]
    assert [(b["type"], b["label"]) for b in moved] == [("footnote", "a"), ("figure", "Figure 1")]


def test_formulas_and_tables(lectern):
    text = lectern.read(ARTICLE, "--section", "Model")
    assert "With $x^{2}$ we get\n\n$$m = \\alpha t$$  (1)" in text
    assert "| North | 1 | 2 |\n| North | 3 | 4 |\n\nIn grams." in text


def test_a_range_cites_every_entry_in_it(paper):
    assert {c["reference"] for c in blocks(paper)[0]["citations"]} == {"b0", "b1", "b2"}
    assert [(r["label"], r["title"], r["year"]) for r in paper["references"]] == [
        ("1", "Acid ponds", 2001),
        ("2", "Thin shells in cold water", 2005),
        ("3", "The Snail Book", 1999),
    ]


def test_references_as_strings_inside_the_body(lectern):
    paper = export(
        lectern,
        f"""<article>{FRONT}<body><p>Text.</p><sec><title>References</title><ref-list><ref>
        <mixed-citation><named-content>Test C, Trial D. Thin shells. Mollusca. 2005;3:1-9.
        </named-content>
        <ext-link ext-link-type="doi" href="10.1234/shell"/>
        <ext-link ext-link-type="pmid" href="9"/>
        </mixed-citation></ref></ref-list></sec></body></article>""",
    )
    (entry,) = paper["references"]
    assert (entry["title"], entry["doi"], entry["pmid"]) == ("Thin shells", "10.1234/shell", "9")
    assert len(paper["sections"]) == 1


def test_a_note_with_no_label_takes_that_of_its_mark(lectern):
    xml = f"""<article>{FRONT}<body><p>Text.<xref ref-type="fn" rid="n">2</xref></p></body>
    <back><fn-group><fn id="n"><p>Aside.</p></fn></fn-group></back></article>"""
    text = lectern.read("-", "--mode", "markdown", stdin=xml.encode())
    assert "Text.[^2]\n\n[^2]: Aside." in text


def test_an_article_with_no_body_says_so(lectern):
    paper = export(lectern, f"<pmc-articleset><article>{FRONT}</article></pmc-articleset>")
    assert paper["title"] == "T"
    assert "no full text" in paper["warnings"][0]


def test_a_set_with_no_article_is_an_error(lectern):
    xml = b"<pmc-articleset><error>Unknown id</error></pmc-articleset>"
    assert "holds no article" in lectern.error("read", "-", stdin=xml)


def test_an_affiliation_that_is_shared_without_end_is_past_a_limit(lectern):
    author = '<contrib><name><surname>Fern</surname></name><xref ref-type="aff" rid="a"/></contrib>'
    authors = f'<contrib-group>{author * 3000}<aff id="a">{"Moss " * 50_000}</aff></contrib-group>'
    article = f"<article><front><article-meta>{authors}</article-meta></front></article>"
    assert "limit of 256 MiB" in lectern.error("read", "-", stdin=article.encode())


def test_entities_load_nothing(lectern, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("elsewhere")
    paper = export(
        lectern,
        f"""<!DOCTYPE article [<!ENTITY x SYSTEM "{other.as_uri()}">]>
        <article>{FRONT}<body><p>&alpha; &x; <unknown>kept</unknown></p></body></article>""",
    )
    assert blocks(paper)[0]["text"] == "α \ufffd kept"


def references(lectern, entries):
    back = f"<back><ref-list>{entries}</ref-list></back>"
    return export(lectern, f"<article>{FRONT}<body><p>Text.</p></body>{back}</article>")[
        "references"
    ]


@pytest.mark.parametrize("order", ["{0}{1}{2}{3}", "{2}{0}{3}{1}"])
def test_a_work_given_as_printed_and_as_fields_is_one_entry(lectern, order):
    printed = [f"<mixed-citation>Heath C. {t}. 2014.</mixed-citation>" for t in ("Moss", "Ivy")]
    fields = [
        f"<element-citation><article-title>{t}</article-title><volume>4</volume></element-citation>"
        for t in ("Moss", "Ivy")
    ]
    found = references(lectern, f"<ref>{order.format(*printed, *fields)}</ref>")
    assert [(r["raw"], r["title"], r["volume"]) for r in found] == [
        ("Heath C. Moss. 2014.", "Moss", "4"),
        ("Heath C. Ivy. 2014.", "Ivy", "4"),
    ]


CHAPTER = """<ref><element-citation publication-type="book">
<name><surname>Heath</surname><given-names>Cy</given-names><suffix>Jr.</suffix></name>
<chapter-title>Moss</chapter-title><person-group person-group-type="editor">
<name><surname>Reed</surname><given-names>Di</given-names></name></person-group>
<source>Walls</source><year>2014</year>
<isbn>978-0-00-000000-2</isbn></element-citation></ref>"""


def test_an_entry_has_its_type_editors_and_suffixes(lectern):
    (entry,) = references(lectern, CHAPTER)
    assert (entry["type"], entry["isbn"]) == ("chapter", "978-0-00-000000-2")
    assert entry["authors"] == [{"given": "Cy", "family": "Heath", "suffix": "Jr."}]
    assert entry["editors"] == [{"given": "Di", "family": "Reed"}]
    bibtex = lectern.run("export", "--all", "--references", "--format", "bibtex").stdout
    for part in ("@incollection", "author = {Heath, Jr., Cy}", "editor = {Reed, Di}", "isbn = "):
        assert part in bibtex
