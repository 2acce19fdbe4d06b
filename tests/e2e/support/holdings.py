"""Small documents of each kind, and what a library shows of them from outside."""

import functools
import hashlib
import json
import re
import shutil
import sqlite3
from contextlib import closing
from typing import NamedTuple

from support import pdfs
from support.mcp import Session, text_of

HANDLE = re.compile(r"lectern:[0-9a-f]{10}")
CITED = "Counting moss"  # by every paper here, while every document has the word "stone"
ENTRY = b"""</body><back><listBibl><biblStruct xml:id="b0"><analytic>
<title level="a">Counting moss</title>
<author><persName><forename>A</forename><surname>Example</surname></persName></author></analytic>
<monogr><imprint><date when="2019"/></imprint></monogr></biblStruct></listBibl></back>"""


@functools.cache
def paper(title):
    return pdfs.paper(title=f"A Study of {title}")


def tei(request):
    """What the stand-in for GROBID answers for any of the papers."""
    return (
        b'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader/><text><body>'
        b'<div><head n="1">Introduction</head><p>Moss on a stone was counted before '
        b'<ref type="bibr" target="#b0">[1]</ref>.</p></div>' + ENTRY + b"</text></TEI>"
    )


def notes(seed, parts=4):
    body = "".join(
        f"## Part {n}\n\nA *stone*. {pdfs.prose(1000 * seed + n)}\n\n" for n in range(parts)
    )
    return f"# Notes {seed}\n\n{body}".encode()


def page(seed):
    body = "".join(
        f"<h2>Part {n}</h2><p>A stone. {pdfs.prose(1000 * seed + n)}</p>" for n in range(4)
    )
    return f"<!doctype html><title>Page {seed}</title><article>{body}</article>".encode()


def put(folder, name, content):
    (folder / name).write_bytes(content)
    return folder / name


def handle_of(content):
    return "lectern:" + hashlib.sha256(content).hexdigest()[:10]


class Holding(NamedTuple):
    export: dict
    is_found: bool
    citations: int


def holdings(lectern):
    """Each listed document by its title, with what a search and the citation graph show of it."""
    exports = lectern.run("export", "--all", "--format", "json").stdout.splitlines()
    with Session(lectern) as session:
        found = session.call("ctx_search", queries=["stone"], scope="papers", limit=50)
        citing = session.call("ctx_url_read", url=CITED, mode="cited_by")
    found, citing = text_of(found), citing["content"][0]["text"]
    held = {}
    for export in map(json.loads, exports):
        title = export["title"]
        assert title not in held
        held[title] = Holding(export, title in found, citing.count(title))
    assert len(set(HANDLE.findall(found + citing))) <= len(held)
    return held


def sql(lectern, statement, *values):
    with closing(sqlite3.connect(lectern.home / "library.db")) as db, db:
        return db.execute(statement, values).fetchall()


def age_refusals(lectern, hours=1):
    """As if so long had passed since any host refused a request."""
    sql(lectern, "UPDATE hosts SET refused_at = refused_at - ?, asked_at = 0", hours * 3_600_000)


def assert_sound(lectern):
    """By SQLite's own checks, which owe nothing to the program."""
    with closing(sqlite3.connect(lectern.home / "library.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        db.execute("INSERT INTO passage_index (passage_index, rank) VALUES ('integrity-check', 1)")
        hidden = "SELECT id FROM documents WHERE parse_id NOT IN (SELECT id FROM parses)"
        assert db.execute(hidden).fetchall() == []


def snapshot(lectern):
    """The bytes of the library's files, less the index of its log, which any reader rewrites."""
    files = [path for path in lectern.home.glob("*") if not path.name.endswith("-shm")]
    return {path.name: data for path in files if path.is_file() and (data := path.read_bytes())}


def restore(lectern, files):
    shutil.rmtree(lectern.home, ignore_errors=True)
    for name, data in files.items():
        lectern.home.mkdir(exist_ok=True)
        put(lectern.home, name, data)
