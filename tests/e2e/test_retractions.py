"""A retraction that is learned in one place shows wherever the work appears."""

import json

import pytest

from support.world import CROSSREF, DOI, JATS, PDF, TITLE

BYLINE = """<contrib-group><contrib><name><surname>Example</surname><given-names>Ada</given-names>
</name></contrib></contrib-group><pub-date><year>2021</year></pub-date></article-meta>"""
ARTICLE = JATS.replace("</article-meta>", BYLINE)
SHOWN = f"RETRACTED: {TITLE}"
LINK = '<related-article related-article-type="{}"/></article-meta>'
CITING = """<article><front><article-meta><title-group><article-title>Walls That Dry</article-title>
</title-group></article-meta></front><body><sec><title>Results</title>
<p>Moss dries walls <xref rid="r1">[1]</xref>, and ivy does not <xref rid="r2">[2]</xref>.</p></sec>
</body><back><ref-list>
<ref id="r1"><element-citation><name><surname>Example</surname><given-names>Ada</given-names>
</name><article-title>{title}</article-title><year>2021</year>{doi}</element-citation></ref>
<ref id="r2"><element-citation><name><surname>Sample</surname><given-names>Bo</given-names>
</name><article-title>Ivy on the North Side of Barns</article-title><year>2019</year>
</element-citation></ref>
</ref-list></back></article>"""


def update(world, kind):
    message = {
        "DOI": DOI,
        "title": [TITLE],
        "author": [{"given": "Ada", "family": "Example"}],
        "issued": {"date-parts": [[2021]]},
        "updated-by": [{"DOI": "10.5555/moss.2", "type": kind}],
    }
    world.on(CROSSREF, {"message": message})


@pytest.fixture
def paper(tmp_path):
    path = tmp_path / "moss.xml"
    path.write_text(ARTICLE)
    return path


@pytest.fixture(params=["", f'<pub-id pub-id-type="doi">{DOI}</pub-id>'], ids=["title", "doi"])
def citing(request, tmp_path):
    path = tmp_path / "walls.xml"
    path.write_text(CITING.format(title=TITLE, doi=request.param))
    return path


def assert_shown_everywhere(lectern, paper, citing):
    assert SHOWN in lectern.read(paper)
    assert "has been retracted" in lectern.read(paper, "--section", "Introduction")
    assert SHOWN in lectern.run("search", "sentence").stdout
    assert SHOWN in lectern.run("list").stdout
    assert lectern.export(paper)["retracted"] is True
    for form in ("markdown", "text", "tei", "bibtex", "csl-json"):
        assert "retracted" in lectern.run("export", paper, "--format", form).stdout.lower()

    for part in (["--section", "Results"], ["--mode", "references"]):
        marked = [line for line in lectern.read(citing, *part).splitlines() if "RETRACTED" in line]
        assert len(marked) == 1 and TITLE in marked[0]
    assert [r.get("retracted") for r in lectern.export(citing)["references"]] == [True, None]
    entries = json.loads(lectern.run("export", citing, "--references", "--format=csl-json").stdout)
    assert [entry["title"] for entry in entries if entry.get("status")] == [TITLE]


@pytest.mark.store
def test_a_check_online_marks_what_was_stored_before(lectern, world, paper, citing):
    lectern.run("add", paper, citing)
    update(world, "retraction")
    reply = lectern.read(paper, "--mode", "cite", "--online")
    assert "has been retracted" in reply and "Checked" not in reply
    assert_shown_everywhere(lectern, paper, citing)


@pytest.mark.store
def test_a_jats_file_says_so_for_as_long_as_it_is_stored(lectern, paper, citing):
    paper.write_text(ARTICLE.replace("</article-meta>", LINK.format("retraction-forward")))
    lectern.run("add", citing, paper)
    assert_shown_everywhere(lectern, paper, citing)
    lectern.run("remove", paper)
    assert "RETRACTED" not in lectern.read(citing, "--mode", "references")


def test_crossref_marks_a_paper_read_by_its_doi(lectern, world):
    update(world, "retraction")
    world.openalex("archive.example/moss.pdf")
    world.on("archive.example/moss.pdf", PDF)
    assert SHOWN in lectern.read(DOI)
    lectern.run("reparse", "--force")
    assert SHOWN in lectern.read(DOI, "--section", "2")


def test_a_correction_or_a_notice_is_no_retraction(lectern, world, paper):
    update(world, "correction")
    paper.write_text(ARTICLE.replace("</article-meta>", LINK.format("retracted-article")))
    reply = lectern.read(paper, "--mode", "cite", "--online")
    assert "Checked" in reply and "retracted" not in reply.lower()


def test_the_mark_outlasts_a_round_trip_through_tei(lectern, paper):
    paper.write_text(ARTICLE.replace("</article-meta>", LINK.format("retraction-forward")))
    tei = lectern.run("export", paper, "--format", "tei", "--no-store").stdout
    assert SHOWN in lectern.read("-", "--no-store", stdin=tei.encode())
