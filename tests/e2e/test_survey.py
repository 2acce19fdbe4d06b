"""One question across many papers, and answers that are worth their tokens."""

import re

import pytest

from support import pdfs
from support.holdings import put


def study(title, methods="We looked at stones.", discussion="Moss likes shade.", ending=()):
    sections = [
        ("1 Introduction", ["Earlier work enrolled 900 patients. " + pdfs.prose(len(title))]),
        ("2 Methods", [methods]),
        ("3 Results", ["The idea is supported by the counts. " + pdfs.prose(2)]),
        ("4 Discussion", [discussion]),
        *ending,
    ]
    return pdfs.paper(title=title, sections=sections)


FULL = study(
    "Moss in Clinics",
    "The wards were damp. We recruited 48 adults in two towns.",
    "Moss helps. This study has several limitations. The follow-up was short.",
    [("Acknowledgements", ["We thank Bo. This work was funded by the Lichen Trust."])],
)
QUESTIONS = ("sample size", "Who funded the study?", "data availability", "limitations")


def test_every_document_answers_or_says_that_it_does_not(lectern, tmp_path):
    lectern.run("add", put(tmp_path, "a.pdf", FULL), "--source", "set")
    lectern.run("add", put(tmp_path, "b.pdf", study("Moss on Roofs")), "--source", "set")
    lectern.run("add", put(tmp_path, "c.pdf", study("Moss Elsewhere")))
    reply = lectern.run("search", "--scope", "each", "--source", "set", *QUESTIONS).stdout
    _, full, bare = reply.split("## ")
    assert "- sample size: “We recruited 48 adults in two towns.” (2 Methods · p. 1)" in full
    assert "study?: “This work was funded by the Lichen Trust.”" in full
    assert "The follow-up was short." in full and "data availability: none found" in full
    assert bare.count("none found") == 4 and "[Documents 1 to 2 of 2.]" in bare


def test_the_cursor_pages_through_all(lectern, tmp_path):
    for n in range(12):
        put(
            tmp_path,
            f"{n}.md",
            f"# Note {n}\n\nThe gutter of house {n} was full of moss.\n".encode(),
        )
    lectern.run("add", *tmp_path.glob("*.md"))
    call, more, seen = ("search", "--scope", "each", "gutter", "--max-tokens", 250), [], []
    while True:
        reply = lectern.run(*call, *more).stdout
        seen += re.findall(r"gutter of house (\d+)", reply)
        if not (cursor := re.search(r"--cursor ([\w-]+)", reply)):
            break
        more = ["--cursor", cursor[1]]
    assert more and sorted(map(int, seen)) == list(range(12))
    assert "other queries" in lectern.error("search", "--scope", "each", "roof", *more, status=2)


def test_roles_reach_run_in_paragraphs_and_names_that_are_missing_are_said(lectern, tmp_path):
    ending = [("5 Conclusion", ["Moss wins.", "Funding: The Lichen Trust paid for it."])]
    file = put(tmp_path, "a.pdf", study("Moss in Clinics", ending=ending))
    reply = lectern.read(file, "--section", "funding; ethics; Methods")
    assert "Lichen Trust" in reply and "We looked" in reply and "Moss wins" not in reply
    assert "Not in this document: ethics." in reply
    assert "Lichen Trust" in lectern.run("search", "--scope", "each", "--role", "funding").stdout


JATS = """<article><front><article-meta><title-group><article-title>Moss</article-title>
</title-group></article-meta></front><body><sec><title>Introduction</title>
<p>Rezende was sending parcels. Glass beads were weighed on Sunday.</p>
<p>The dose given to the mice was small. {filler}</p><p>Each mouse had a dose. {filler}</p>
<p>Funding</p><p>The Lichen Trust paid.</p>
<p>© 2024. This article is under a Creative Commons licence, which covers the data too.</p>
<p>The data are on a disk.</p></sec></body></article>"""


@pytest.fixture
def stocked(lectern, tmp_path):
    file = put(tmp_path, "a.nxml", JATS.format(filler=pdfs.prose(1)).encode())
    lectern.run("add", file)
    return file


def test_two_words_of_a_long_query_find_a_quote(lectern, stocked):
    query = "could somebody kindly clarify whether glass beads tolerate prolonged arctic voyages"
    for mode in ("quotes", "markdown"):
        assert "Glass beads were weighed" in lectern.read(stocked, "--mode", mode, "--query", query)


@pytest.mark.parametrize("word", ["resending", "rezanding"])
def test_a_word_is_not_corrected_to_a_name_with_its_stem(lectern, stocked, word):
    assert "Corrected" not in lectern.run("search", word).stdout
    assert 'to "parcels"' in lectern.run("search", "parcles").stdout


def test_a_label_or_a_licence_is_no_hit(lectern, stocked):
    funding = lectern.run("search", "funding").stdout
    assert "> The Lichen Trust paid." in funding and "2. " not in funding
    assert "Commons" not in lectern.run("search", "data").stdout
    assert "Commons" in lectern.run("search", "licence").stdout


def test_a_question_about_what_the_library_lacks_gets_one_short_hit(lectern, stocked):
    reply = lectern.run("search", "What dose of ibuprofen did the mice get?").stdout
    assert "Not in the library: ibuprofen." in reply and len(reply) < 600
