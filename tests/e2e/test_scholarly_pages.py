"""LaTeXML's pages and journals' pages are papers; landing pages are not."""

import pytest

from support.program import blocks, sections

LATEXML = r"""<!DOCTYPE html><body><div>arXiv:2401.00001v2 [math.PR] 1 Jan 2024</div>
<article class="ltx_document"><h1 class="ltx_title ltx_title_document">On Snails</h1>
<div class="ltx_authors"><span class="ltx_creator"><span class="ltx_personname">Ada Example<math
 alttext="\hskip 1pt{}^{\color{red}a}"></math> Bo Sample</span></span></div>
<div class="ltx_abstract"><h6 class="ltx_title ltx_title_abstract">Abstract</h6>
<p class="ltx_p">Speed is <math alttext="v"></math>.</p></div>
<section><h2 class="ltx_title"><span class="ltx_tag">1 </span>Bounds</h2>
<div class="ltx_theorem"><h6 class="ltx_title ltx_runin">Theorem 1.</h6><div class="ltx_para">
<p class="ltx_p">Snails are slow
<cite>[<a href="#bib.bib7">1</a>]</cite>.<span class="ltx_note"><sup
 class="ltx_note_mark">1</sup><span class="ltx_note_content"><sup class="ltx_note_mark">1</sup>
Mostly.</span></span></p></div></div>
<table class="ltx_eqn_table"><tr><td><math alttext="v&lt;1"></math></td>
<td class="ltx_eqn_eqno">(1)</td></tr></table>
<figure class="ltx_table"><figcaption>Table 1: Speeds.</figcaption>
<table><tr><td>a</td><td>1</td></tr></table></figure></section>
<section><h2 class="ltx_title ltx_title_bibliography">References</h2><ul>
<li id="bib.bib7"><span class="ltx_tag_bibitem">[1]</span> C. Test. Thin shells in cold water.
Mollusca, 2005. <span class="ltx_bib_cited">Cited by: §1.</span></li></ul></section>
<section><h2 class="ltx_title ltx_title_appendix"><span class="ltx_tag">Appendix A </span>Tanks</h2>
<p class="ltx_p">Glass.</p></section></article>"""

PROSE = "<p>" + "The snails of the northern pond were weighed at dawn each day. " * 25 + "</p>"

BODY = f"""<h2>Introduction</h2><p>Shells dissolve [<a href="#r1">1</a>–<a href="#r3">3</a>].</p>
{PROSE}<h2>Results</h2>{PROSE.replace("dawn", "dusk")}<div class="figure">
<a href="/f1.ppt">Slide</a><div class="caption">Fig 1. A shell.</div></div>"""

JOURNAL = """<!DOCTYPE html><head><meta name="citation_title" content="On Snails">
<meta name="citation_author" content="Example, Ada"><meta name="citation_date" content="2021/03/01">
<meta name="citation_doi" content="10.1234/Pond.7">
<meta name="citation_reference" content="citation_title=Acid ponds;citation_volume=8">
<meta name="citation_reference" content="citation_title=Thin shells;citation_author=C. Test">
<meta name="citation_reference" content="citation_title=Slow lives;citation_doi=10.1234/slow">
</head><body><article><h1>On Snails</h1><h2>Abstract</h2><p>Ponds sour.</p>{body}
<h2>References</h2><ol><li id="r1"><span>1.</span> Sample B. Acid ponds. Limnology. 2001.
[<a href="https://doi.org/10.1234%2Facid">DOI</a>]</li>
<li id="r3"><span>3.</span> Probe E. Slow lives. Mollusca. 1999.</li></ol></article>"""


def export(lectern, html):
    return lectern.export("-", stdin=html.encode())


def test_latexml_header(lectern):
    paper = export(lectern, LATEXML)
    assert (paper["kind"], paper["title"], paper["arxiv"]) == ("paper", "On Snails", "2401.00001")
    assert [author["family"] for author in paper["authors"]] == ["Example", "Sample"]
    assert paper["abstract"] == "Speed is $v$."


def test_latexml_body(lectern):
    paper = export(lectern, LATEXML)
    assert [(s["number"], s["title"]) for _, s in sections(paper)] == [
        ("1", "Bounds"),
        ("A", "Tanks"),
    ]
    theorem, note, formula, table, _ = blocks(paper)
    assert theorem["text"] == "Theorem 1. Snails are slow [1].^1"
    assert [c["reference"] for c in theorem["citations"]] == ["b0"]
    assert (note["type"], note["text"]) == ("footnote", "Mostly.")
    assert (formula["text"], formula["label"]) == ("v<1", "(1)")
    assert (table["label"], table["text"]) == ("Table 1", "Table 1: Speeds.\na\t1")
    assert paper["references"][0]["raw"] == "C. Test. Thin shells in cold water. Mollusca, 2005."


def test_a_journals_full_text_is_a_paper(lectern):
    paper = export(lectern, JOURNAL.format(body=BODY))
    assert (paper["kind"], paper["doi"], paper["year"]) == ("paper", "10.1234/pond.7", 2021)
    assert (paper["abstract"], paper["warnings"]) == ("Ponds sour.", [])
    assert [s["title"] for _, s in sections(paper)] == ["Introduction", "Results"]
    assert blocks(paper)[-1]["label"] == "Figure 1"
    assert {c["reference"] for c in blocks(paper)[0]["citations"]} == {"b0", "b1", "b2"}


def test_tags_and_links_complete_the_reference_list(lectern):
    references = export(lectern, JOURNAL.format(body=BODY))["references"]
    assert [(r["label"], r["title"], r["doi"]) for r in references] == [
        ("1", "Acid ponds", "10.1234/acid"),
        ("2", "Thin shells", None),
        ("3", "Slow lives", "10.1234/slow"),
    ]
    assert references[0]["raw"] == "Sample B. Acid ponds. Limnology. 2001."


def test_a_landing_page_says_that_it_is_one(lectern):
    page = export(lectern, JOURNAL.format(body=""))
    assert (page["kind"], page["abstract"]) == ("page", "Ponds sour.")
    assert page["doi"] == "10.1234/pond.7"
    assert "not its full text" in page["warnings"][0]


def test_a_reference_list_of_paragraphs_leaves_the_text(lectern):
    html = JOURNAL.format(body=BODY).replace("<ol>", "").replace("</ol>", "")
    paper = export(lectern, html.replace("<li ", "<p ").replace("</li>", "</p>"))
    assert len(paper["references"]) == 3
    assert blocks(paper)[-1]["label"] == "Figure 1"


@pytest.mark.parametrize("heading", ["References", "Kaynakça", "参考文献", "7. Literatuur"])
def test_a_bibliography_is_known_in_any_language(lectern, heading):
    head = '<meta name="citation_title" content="Moss"><meta name="citation_author" content="A B">'
    head += '<meta name="citation_journal_title" content="Field Notes">'
    text = f"<p>{'Moss grows on the north side of old stone walls. ' * 40}</p>"
    body = "".join(f"<h2>{name}</h2>{text}" for name in ("Introduction", "Methods", "Results"))
    entries = "".join(f"<li>Heath C. On walls {n}. Field Notes. 2014;4:1-9.</li>" for n in "ABC")
    html = f"<html><head>{head}</head><body>{body}<h2>{heading}</h2><ol>{entries}</ol></body>"
    assert len(lectern.export("-", stdin=html.encode())["references"]) == 3
