"""A library of each released format opens whole.

tests/fixtures/libraries has, for each format, a library and what the release that wrote it said of
it. Neither is ever edited. With LECTERN_UPDATE_CASES=1, the pair for a new format is written.
"""

import gzip
import json
import os
import sqlite3
from contextlib import closing

import pytest

from support import pdfs
from support.holdings import put
from support.program import EXAMPLE, ROOT, Lectern
from support.replies import cursor_of
from support.servers import Grobid, Reply, Server

pytestmark = pytest.mark.store

FIXTURES = ROOT / "tests" / "fixtures"
LIBRARIES = FIXTURES / "libraries"
FORMATS = range(1, 1 + len(list((ROOT / "schemas" / "migrations").glob("*.sql"))))
SITE = "https://example.org"
PAGE = """<!doctype html><html lang="en"><title>Ferns</title><nav><a href="/">Home</a></nav>
<article><h1>Ferns</h1><p>Ferns unroll their <em>fronds</em> in <a href="/spring">spring</a>.
<h2 id="spores">Spores</h2><ul><li>They ride the wind.</ul><pre><code>count(spores)</code></pre>
<table><tr><th>Kind<th>Height<tr><td>Bracken<td>2 m</table></article>"""
NOTES = (
    "# Field notes\n\nA hidden Markov model (HMM) fits.\n\n## Höfe\n\nThe HMM counts 苔の種類.\n"
)
SEARCHES = {"apples falling": "Counting Apples", "fronds": "Ferns", "種類": "Field notes"}


def connect(lectern):
    return closing(sqlite3.connect(lectern.home / "library.db"))


def json_lines(lectern, *args):
    return [json.loads(line) for line in lectern.run(*args, "--format=json").stdout.splitlines()]


def comment(canvas, _):
    canvas.textAnnotation("Ask about gutters", (300, 20, 500, 50))


def fill(lectern, site, grobid):
    """Puts rows in every table."""
    lectern.env["LECTERN_MIRRORS"] = ",".join(
        f"{origin}={site.origin}"
        for origin in (SITE, "https://api.semanticscholar.org", "https://api.crossref.org")
    )
    files = {
        "paper.pdf": EXAMPLE.read_bytes(),
        "sequel.pdf": EXAMPLE.with_name("sequel.pdf").read_bytes(),
        "orchard.xml": (FIXTURES / "orchard.tei.xml").read_bytes(),
        "ferns.html": PAGE,
        "notes.md": "# Field notes\n\nAn earlier copy.\n",
        "counts.json": '{"moss": [1, 2], "site": "north"}',
    }
    for name, content in files.items():
        site.on(f"/{name}", content)
        lectern.run("add", f"{SITE}/{name}", "--source", "plants")
    site.on("/notes.md", NOTES)
    lectern.read(f"{SITE}/notes.md", "--force")
    lectern.read(f"{SITE}/paper.pdf", "--engine=flat")

    entry = lectern.export(f"{SITE}/paper.pdf")["references"][0]
    found = {"title": [entry["title"]], "author": entry["authors"], "DOI": "10.5555/found"}
    found["updated-by"] = [{"type": "retraction"}]
    site.on("/works", json.dumps({"status": "ok", "message": {"items": [found]}}))
    lectern.read(f"{SITE}/paper.pdf", "--mode=references", "--online")

    site.on("/busy", Reply(status=429, headers={"Retry-After": "3600"}))
    lectern.error("read", "https://api.crossref.org/busy")

    record = b"@book{fern1990, title={All Ferns}, author={Fern, A.}, year=1990, keywords={old}}"
    lectern.run("add", put(lectern.home.parent, "mine.bib", record))
    lectern.read("-", stdin=pdfs.placed([pdfs.Text("A page with a comment."), comment]))

    lectern.env["GROBID_URL"] = grobid.origin
    lectern.read("-", stdin=pdfs.paper())


def write_fixture(lectern, number):
    with Server() as site, Grobid() as grobid:
        fill(lectern, site, grobid)
    said = {
        "list": json_lines(lectern, "list"),
        "export": json_lines(lectern, "export", "--all"),
        "cursor": cursor_of(lectern.read(f"{SITE}/paper.pdf", "--mode=text", "--max-tokens=200")),
    }
    (LIBRARIES / f"{number}.json").write_text(json.dumps(said, ensure_ascii=False) + "\n")
    library = (lectern.home / "library.db").read_bytes()
    (LIBRARIES / f"{number}.db.gz").write_bytes(gzip.compress(library, mtime=0))


@pytest.fixture(params=FORMATS)
def said(request, lectern, tmp_path):
    """Gives `lectern` a released library, and returns what its release said of it."""
    path = LIBRARIES / f"{request.param}.db.gz"
    if os.environ.get("LECTERN_UPDATE_CASES") and not path.exists():
        write_fixture(Lectern(tmp_path / "new"), request.param)
    lectern.home.mkdir()
    (lectern.home / "library.db").write_bytes(gzip.decompress(path.read_bytes()))
    with connect(lectern) as db, db:
        # A later parser would read the files anew, and the clean-up would drop what is long unused.
        db.execute("UPDATE parses SET parser_version = 1000000")
        db.execute("UPDATE documents SET used_at = strftime('%s') * 1000")
        db.execute("UPDATE sources SET checked_at = strftime('%s') * 1000")
    return json.loads((LIBRARIES / f"{request.param}.json").read_text())


def as_shaped(new, old):
    """`new` without the fields that were added since `old`."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: as_shaped(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return [as_shaped(*pair) for pair in zip(new, old, strict=True)]
    return new


def schema_of(lectern):
    with connect(lectern) as db:
        return db.execute("SELECT name, sql FROM sqlite_schema ORDER BY name").fetchall()


def test_every_document_is_as_it_was(lectern, said):
    assert as_shaped(json_lines(lectern, "export", "--all"), said["export"]) == said["export"]
    listed = [line["handle"] for line in json_lines(lectern, "list")]
    assert listed == [line["handle"] for line in said["list"]]
    lectern.run("doctor")


def test_the_fixture_has_rows_in_every_table(lectern, said):
    with connect(lectern) as db:
        tables = db.execute(
            "SELECT name FROM sqlite_schema WHERE rootpage AND type = 'table'"
        ).fetchall()
        assert [
            name for (name,) in tables if not db.execute(f"SELECT * FROM {name}").fetchone()
        ] == []


def test_its_index_labels_and_citations_still_answer(lectern, said):
    for query, title in SEARCHES.items():
        assert title in lectern.run("search", query, "--source=plants").stdout
    assert "Höfe" in lectern.run("search", "Markov").stdout
    assert "An earlier copy" not in lectern.run("search", "earlier copy").stdout
    sequel = said["export"][1]["title"]
    assert sequel in lectern.read(f"{SITE}/paper.pdf", "--mode=cited_by")
    assert said["export"][0]["title"] in lectern.read("10.5555/found", "--mode=cited_by")


def test_its_cursors_and_originals_still_serve(lectern, said):
    assert len(lectern.read(f"{SITE}/paper.pdf", "--cursor", said["cursor"])) > 1000
    assert "1 Introduction" in lectern.read(f"{SITE}/sequel.pdf", "--engine=flat")


def test_it_ends_with_the_schema_of_a_new_library_and_takes_writes(lectern, said, tmp_path):
    new = Lectern(tmp_path / "empty")
    for program in (lectern, new):
        program.read("-", stdin=b"Lichen is slow.")
    assert schema_of(lectern) == schema_of(new)
    for line in said["list"]:
        lectern.run("remove", line["handle"])
    assert "Lichen is slow." in lectern.run("search", "lichen").stdout
    lectern.run("doctor")


def test_what_an_older_parser_made_is_served_only_to_its_cursor(lectern, said):
    paper = f"{SITE}/paper.pdf"
    with connect(lectern) as db, db:
        db.execute("UPDATE parses SET parser_version = 1")
        db.execute("UPDATE blocks SET text = replace(text, 'the ', 'teh ')")
    assert "teh " in lectern.read(paper, "--cursor", said["cursor"])
    assert "teh " not in lectern.read(paper, "--section", "1")
    assert "teh " not in lectern.read(f"{SITE}/sequel.pdf", "--pages", "1")
    assert "teh " not in lectern.run("export", "--all").stdout
    assert "teh " in lectern.read(paper, "--cursor", said["cursor"])
    assert "plants" in lectern.run("list").stdout
