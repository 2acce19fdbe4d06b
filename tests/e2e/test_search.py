"""ctx_search and lectern search, on small libraries that each test writes."""

import json
import random
import re
import shlex
import sqlite3
from contextlib import closing

import pytest

import test_video as video
from support.mcp import Session, error_of, text_of
from support.program import EXAMPLE
from support.servers import TEI

pytestmark = pytest.mark.store

TAGGERS = """# Tagging Shipping Records

## Abstract

We tag the goods in harbour ledgers.

## 1 Methods

Our tagger is a conditional random field (CRF) over handwritten lines.

### Setup

The CRF ran for nine epochs with max_tokens set to 64, in C++.

## 2 Results

### Setup

A naïve baseline was evaluated on the café ledgers. Tokens reach a max of nine in C.

## 3 Limitations; "caveats"

Faded ink defeats the conditional random field.
"""

TIDES = """# Predicting Tides

## Methods

The field was random, and conditional on the moon. We evaluate hourly gauges.

## Limitations

Storm surges defeat the gauges.

## 附录

潮汐预报依赖自然语言记录和一只猫。
"""


def store(lectern, folder, name, text):
    (folder / name).write_text(text)
    lectern.run("export", folder / name)
    return folder / name


@pytest.fixture
def library(lectern, tmp_path):
    store(lectern, tmp_path, "taggers.md", TAGGERS)
    store(lectern, tmp_path, "tides.md", TIDES)
    return lectern


def search(lectern, *args):
    return lectern.run("search", *args).stdout


def snippets(reply):
    return re.findall(r"^   > (.*)", reply, re.M)


def titles(reply):
    return re.findall(r"^\d+\. \*\*(.*?)\*\*", reply, re.M)


def check_index(lectern):
    """Plain SQLite finds the file sound, and the index equal to the passages."""
    with closing(sqlite3.connect(lectern.home / "library.db")) as db, db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        db.execute("INSERT INTO passage_index (passage_index, rank) VALUES ('integrity-check', 1)")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("surging storms", "Storm surges"),
        ("naive CAFE", "A naïve baseline"),
        ("max_tokens", "max_tokens set"),
        ("maxTokens", "max_tokens set"),
        ("C++", "in C++"),
        ("自然语言", "潮汐"),
        ('"自然语言"', "潮汐"),
        ("猫", "潮汐"),
        ("潮", "潮汐"),
        ("results setup", "A naïve baseline"),
        ("limitations of predicting tides", "Storm surges"),
        ('"Tagging Shipping Records"', "We tag the goods"),
    ],
)
def test_the_best_hit(library, query, found):
    assert found in snippets(search(library, query))[0]


def test_a_phrase_is_exact(library):
    assert snippets(search(library, '"field was random" ink')) == [TIDES.splitlines()[4]]
    assert len(snippets(search(library, "“storm surges” gauges"))) == 1
    assert "without the quotation marks" in search(library, '"storm surge"')


def test_a_typo_is_corrected_aloud(library):
    for typo, word in [("guages", "gauges"), ("handwriten", "handwritten"), ("epocchs", "epochs")]:
        reply = search(library, typo)
        assert f'Corrected "{typo}" to "{word}".' in reply
        assert word in snippets(reply)[0]
    assert "Corrected" not in search(library, '"guages"', "gauge")
    assert "Not in the library: zebrafish." in search(library, "zebrafish ink")
    assert "No hits" in search(library, "describe zebrafish")


def test_an_acronym_is_found_both_ways(library):
    assert "Faded ink" in search(library, "CRFs")
    assert "nine epochs" in search(library, "conditional random fields", "--limit", 4)
    assert "Tides" not in search(library, "CRF", "--limit", 50)


def test_no_passage_comes_twice(library, tmp_path):
    store(library, tmp_path, "copy.md", TIDES + "\nA later draft.\n")
    reply = search(library, "gauges", "storm gauges", "defeat")
    assert len(snippets(reply)) == len(set(snippets(reply))) == 3
    assert "Hits shown above are not repeated." in reply


def test_the_papers_scope_gives_each_document_once(library):
    both = ["Predicting Tides", "Tagging Shipping Records"]
    assert sorted(titles(search(library, "random field", "--scope", "papers"))) == both
    assert titles(search(library, "--scope", "papers")) == both
    assert snippets(search(library, "--scope", "papers", "--role", "limitations")) == [
        "Storm surges defeat the gauges.",
        "Faded ink defeats the conditional random field.",
    ]
    assert "nothing to search for" in library.error("search", status=2)


def test_the_role_filter(library):
    assert snippets(search(library, "gauges", "--role", "Limitations")) == [
        "Storm surges defeat the gauges."
    ]
    assert "methods, results" in library.error("search", "ink", "--role", "gossip", status=2)


def test_the_source_filter(library, server, tmp_path):
    url = server.on("/ink.md", "# Ink\n\nIron gall ink defeats mould.\n")
    with Session(library) as session:
        text_of(session.call("ctx_fetch_and_index", url=url, source="Chemistry"))
    handle = re.search(r"lectern:\w+", search(library, "storm"))[0]
    for source in ("chemistry", url):
        reply = search(library, "defeat", "--source", source)
        assert titles(reply) == ["Ink"] and "[Chemistry]" in reply and url in reply
    for source in (handle, tmp_path / "tides.md"):
        assert titles(search(library, "defeat", "--source", source)) == ["Predicting Tides"]
    assert "Labels: Chemistry." in library.error("search", "ink", "--source", "physics")


def test_every_hit_reads_on_as_given(library, tmp_path):
    library.run("export", EXAMPLE)
    store(library, tmp_path, "note.txt", "The plain note has no headings.")
    reply = search(library, "the", "--limit", 50, "--max-tokens", 20000)
    commands = re.findall(r"Read on: lectern read (.*)", reply)
    assert len(commands) > 10 and " · p. 2" in reply
    with Session(library) as session:
        reply = text_of(session.call("ctx_search", queries="the", limit=50, max_tokens=20000))
        hits = re.findall(
            r'^\d+\. .*\n   > (.*)\n(?:   >.*\n)*.*url=(".*?")(?: section=(.*))?', reply, re.M
        )
        for (snippet, url, section), command in zip(hits, commands, strict=True):
            given = {"url": json.loads(url), "section": json.loads(section or "null")}
            text = text_of(session.call("ctx_url_read", **given))
            word = max(re.findall(r"\w+", snippet), key=len)
            assert word in text and word in library.read(*shlex.split(command))


def test_a_video_hit_has_its_time_and_handle(lectern, server):
    lectern.env["LECTERN_MIRRORS"] = f"{video.ORIGIN}={server.origin}"
    server.on(video.PLAYER, video.player(video.track("en")))
    server.on(video.CAPTIONS, video.speech)
    server.on(video.WATCH, video.page({}))
    lectern.read(video.URL)
    reply = search(lectern, "second36")
    assert "**Pruning Pears** · Transcript · 0:32" in reply
    (command,) = re.findall(r"lectern read (lectern:.*)", reply)
    assert "second36" in lectern.read(*shlex.split(command))


def test_only_the_current_parse_is_searched(lectern, grobid):
    origin, lectern.env["GROBID_URL"] = grobid.origin, ""
    lectern.read(EXAMPLE)
    before = search(lectern, "the", "--limit", 50)
    lectern.read(EXAMPLE, "--engine", "flat")
    assert search(lectern, "the", "--limit", 50) == before

    lectern.env["GROBID_URL"] = origin
    grobid.answer(TEI.replace(b"</p>", b" Quokkas agree.</p>", 1))
    lectern.read(EXAMPLE, "--force")
    assert snippets(search(lectern, "quokkas"))
    check_index(lectern)


def test_a_snippet_is_around_the_match(lectern, tmp_path):
    filler = " ".join(f"Sentence {n} is of no interest." for n in range(3000))
    store(lectern, tmp_path, "long.txt", f"{filler} A narwhal surfaced. {filler}")
    rows = [{"id": n, "name": "axolotl" if n == 4321 else "newt"} for n in range(5000)]
    store(lectern, tmp_path, "rows.json", json.dumps(rows))
    for word in ("narwhal", "axolotl"):
        reply = search(lectern, word, "--max-tokens", 200)
        assert word in " ".join(snippets(reply)) and len(reply) < 800


def test_the_budget_is_shared_among_queries(lectern, tmp_path):
    words = ["amber", "basalt", "cobalt"]
    lines = [f"Sample {n} is {word}. " + "It lay there. " * 60 for word in words for n in range(20)]
    store(lectern, tmp_path, "stones.md", "\n\n".join(lines))
    reply = search(lectern, *words, "--limit", 20, "--max-tokens", 900)
    counts = [len(snippets(part)) for part in reply.split("## ")[1:]]
    assert len(counts) == 3 and min(counts) >= 2 and max(counts) - min(counts) <= 1
    assert f"{60 - sum(counts)} more hits did not fit" in reply and len(reply) < 4 * 900
    assert "more queries did not fit" in search(lectern, *words, "lay", "--max-tokens", 200)


def test_the_index_follows_the_library(library, tmp_path):
    store(library, tmp_path, "tides.md", TIDES.replace("Storm surges", "Barnacles"))
    assert "No hits" in search(library, "surges") and snippets(search(library, "barnacles"))
    check_index(library)
    store(library, tmp_path, "tides.md", TIDES)
    assert "No hits" in search(library, "barnacles") and snippets(search(library, "surges"))
    library.read(tmp_path / "tides.md", "--force")
    check_index(library)
    library.run("remove", tmp_path / "tides.md")
    assert "No hits" in search(library, "surges")
    check_index(library)


def test_an_empty_library_says_what_to_do(lectern):
    assert "lectern add" in search(lectern, "anything")
    with Session(lectern) as session:
        assert "ctx_fetch_and_index" in text_of(session.call("ctx_search", queries=["anything"]))
        assert "queries" in error_of(session.call("ctx_search", queries=[" "]))


def test_any_query_is_safe(library):
    pieces = [*'""\'*^:(){}-+.#%\\;,\n\t ', "AND", "OR", "NOT", "NEAR(", "role:", "ink", "guages"]
    pieces += ["猫", "é", "\u0301", "\x1b[2J", "😀", "“", "x" * 300, "'; DROP TABLE passages; --"]
    rng = random.Random(5)
    with Session(library) as session:
        for _ in range(300):
            noise = "".join(rng.choices(pieces, k=rng.randint(1, 14)))
            reply = text_of(session.call("ctx_search", queries=[noise, "storm"]))
            assert "Storm surges" in reply and "\x1b" not in reply
    check_index(library)
