"""Passwords and tokens reach only their server, and what is removed leaves no word behind."""

import base64
import gzip
import json
import random
import re
import sqlite3
from contextlib import closing

import pytest

from support import pdfs
from support.holdings import assert_sound, handle_of, page, put, sql
from support.mcp import Session, text_of
from support.program import ROOT
from support.servers import Reply, redirect

SECRET = "hunter2xq"


def traces(lectern, word):
    return [path.name for path in lectern.home.iterdir() if word.encode() in path.read_bytes()]


def all_that_is_shown(lectern):
    commands = [("list",), ("list", "--format=json"), ("search", "stone"), ("reparse",)]
    commands += [
        ("export", "--all", f"--format={name}") for name in ("json", "tei", "bibtex", "csl-json")
    ]
    return "".join(done.stdout + done.stderr for done in (lectern.run(*c) for c in commands))


FORMS = [
    f"http://me:{SECRET}@HOST/page",
    f"http://{SECRET}@HOST/page",
    f"http://HOST/page?id=7&access_token={SECRET}",
    f"http://HOST/page?key={SECRET}&id=7",
    f"http://HOST/page?X-Amz-Credential={SECRET}&X-Amz-Signature={SECRET}",
    f"http://HOST/page?apiKey={SECRET}",
    f"http://HOST/page?code={SECRET * 3}",
]


@pytest.mark.parametrize("form", FORMS)
def test_a_secret_in_a_url_is_neither_shown_nor_stored(lectern, server, form):
    server.on("/page", page(1))
    url = form.replace("HOST", server.host)
    with Session(lectern) as session:
        shown = text_of(session.call("ctx_fetch_and_index", url=url))
        for mode in ["auto", "quotes", "cite", "links"]:
            shown += text_of(session.call("ctx_url_read", url=url, mode=mode))
        hit = text_of(session.call("ctx_search", queries=["stone"]))
        read_on = re.search(r'Read on: url="(.*?)"', hit)[1]
        assert read_on == handle_of(page(1))
        assert "A stone." in text_of(session.call("ctx_url_read", url=read_on))
        assert traces(lectern, SECRET) == []
    shown += hit + all_that_is_shown(lectern) + lectern.read(url, "--no-store")
    assert SECRET not in shown

    assert len(server.requests) == 2  # one was not to be stored; the rest came from the cache
    login = server.requests[0].headers.get("Authorization", "").removeprefix("Basic ")
    assert SECRET in server.paths[0] + base64.b64decode(login).decode()
    lectern.run("remove", json.loads(lectern.run("list", "--format=json").stdout)["url"])


def test_a_signed_address_behind_a_redirect_is_masked(lectern, server):
    server.on("/file", page(1))
    url = server.on("/page", redirect(f"/file?v=2&X-Goog-Signature={SECRET}"))
    assert lectern.export(url)["url"] == server.url("/file?v=2&X-Goog-Signature=REDACTED")
    assert url in lectern.run("search", "stone").stdout
    assert traces(lectern, SECRET) == []


def test_ordinary_parameters_stay(lectern, server):
    server.on("/page", page(1))
    url = server.url("/page?monkey=1&keyword=moss&code=US&author=me@example.org&design=a")
    assert lectern.export(url)["url"] == url


@pytest.mark.parametrize(
    "url",
    [
        f"http://me:{SECRET}@HOST/missing?token={SECRET}",
        f"http://me:{SECRET}#1@HOST/",
        f"http://me:{SECRET}/1@HOST/",
        f"http://me:{SECRET}@HOST:port/",
        f"ftp://me:{SECRET}@HOST/",
        f"me:{SECRET}@HOST/page",
    ],
)
def test_errors_do_not_repeat_a_secret(lectern, server, url):
    url = url.replace("HOST", server.host)
    with Session(lectern) as session:
        shown = json.dumps(session.call("ctx_url_read", url=url))
        shown += json.dumps(session.call("ctx_fetch_and_index", requests=[url, url + "2"]))
        lectern.read("-", stdin=b"Moss.")
        shown += json.dumps(session.call("ctx_search", queries=["moss"], source=url))
    for command in ["add", "export", "remove"]:
        done = lectern.run(command, url, url + "2", status=1)
        shown += done.stdout + done.stderr
    assert server.host in shown and SECRET not in shown


def test_users_and_tokens_do_not_share_a_copy(lectern, server):
    def personal(request):
        login = base64.b64decode(request.headers.get("Authorization", "Basic ")[6:]).decode()
        who = login.partition(":")[0] or request.path.partition("=")[2] or "nobody"
        return Reply(f"# For {who}\n\nHello.\n")

    server.on("/me", personal)
    urls = {
        "nobody": server.url("/me"),
        "ann": f"http://ann:pw@{server.host}/me",
        "bob": f"http://bob:pw@{server.host}/me",
        "one": server.url("/me?key=one"),
        "two": server.url("/me?key=two"),
    }
    for who, url in [*urls.items()] * 2:
        assert f"For {who}" in lectern.read(url)
    assert len(server.requests) == len(urls)
    bibtex = lectern.run("export", urls["one"], urls["two"], "--format=bibtex").stdout
    assert bibtex.count("key=REDACTED") == 2


@pytest.mark.store
def test_a_library_of_format_1_is_scrubbed(lectern):
    lectern.home.mkdir()
    fixture = ROOT / "tests" / "fixtures" / "libraries" / "1.db.gz"
    put(lectern.home, "library.db", gzip.decompress(fixture.read_bytes()))
    with closing(sqlite3.connect(lectern.home / "library.db")) as db, db:
        db.execute("PRAGMA secure_delete = OFF")
        db.execute(f"UPDATE sources SET key = replace(key, '://', '://me:{SECRET}@')")
        for table in ["documents", "parses"]:
            db.execute(f"UPDATE {table} SET url = url || '?sig={SECRET}' WHERE url <> ''")
        db.execute("INSERT INTO service_answers VALUES ('removed', 0, ?)", [SECRET.encode() * 9999])
        db.execute("DELETE FROM service_answers WHERE url = 'removed'")
    listed = lectern.run("list").stdout
    assert traces(lectern, SECRET) == []
    assert "Ferns" in listed and SECRET not in listed + all_that_is_shown(lectern)
    assert "fronds" in lectern.read(
        f"https://me:{SECRET}@example.org/ferns.html", "--section=(opening)"
    )
    assert_sound(lectern)


@pytest.mark.store
def test_remove_takes_the_earlier_copies_and_leaves_no_word(lectern, grobid, tmp_path):
    copies = [
        f"# Diary\n\nThe {word} is here.\n".encode() for word in ("axolotl", "quokka", "okapi")
    ]
    with Session(lectern) as session:  # it keeps the log in use
        session.call("ctx_search", scope="papers")
        lectern.run("add", put(tmp_path, "other.md", b"# Other\n\nThe wombat stays.\n"))
        for copy in [*copies, copies[0]]:
            lectern.run("add", put(tmp_path, "diary.md", copy), "--source=zebu")
        lectern.run("add", put(tmp_path, "p.pdf", pdfs.paper()))
        words = ["axolotl", "quokka", "okapi", "zebu", "diari", "stand-in", "%PDF"]
        assert [word for word in words if not traces(lectern, word)] == []

        lectern.run("remove", tmp_path / "diary.md", tmp_path / "p.pdf")
        assert [word for word in words if traces(lectern, word)] == []
        assert "wombat" in text_of(session.call("ctx_search", queries=["wombat"]))
    for copy in copies:
        assert "has no document" in lectern.error("read", handle_of(copy))
    lectern.run("doctor")


@pytest.mark.store
def test_removing_an_earlier_copy_leaves_the_current_one(lectern, tmp_path):
    for text in [b"The axolotl.", b"The quokka."]:
        lectern.run("add", put(tmp_path, "diary.txt", text))
    lectern.run("remove", handle_of(b"The axolotl."))
    assert traces(lectern, "axolotl") == [] and "quokka" in lectern.run("search", "quokka").stdout


@pytest.mark.store
def test_no_word_survives_as_pages_are_split_and_merged(lectern, tmp_path):
    chance = random.Random(1)

    def paragraph(word):
        count = chance.randint(2, chance.choice([5, 40, 300]))
        return " ".join(word + chance.choice("abcdefg") for _ in range(count))

    (tmp_path / "notes").mkdir()
    handles = {}
    for word in [f"zq{number:03}x" for number in range(120)]:
        parts = [f"## {word}\n\n{paragraph(word)}\n\n" for _ in range(chance.randint(1, 12))]
        handles[word] = handle_of("".join(parts).encode())
        put(tmp_path / "notes", f"{word}.md", "".join(parts).encode())
    lectern.run("add", tmp_path / "notes")
    words = chance.sample(sorted(handles), 100)
    for start in range(0, len(words), 4):
        lectern.run("remove", *(handles[word] for word in words[start : start + 4]))
        assert [word for word in words[start : start + 4] if traces(lectern, word)] == []
    assert len(lectern.run("export", "--all", "--format=json").stdout.splitlines()) == 20
    lectern.run("doctor")


@pytest.mark.store
def test_an_erasure_that_was_interrupted_is_finished_later(lectern, tmp_path):
    lectern.run("add", put(tmp_path, "diary.txt", b"The axolotl."))
    with closing(sqlite3.connect(lectern.home / "library.db")) as db, db:
        db.executescript("PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON;")
        db.execute("DELETE FROM documents")
    sql(lectern, "UPDATE last_cleanup SET erasures_due = 1, ran_at = 0")
    assert traces(lectern, "axolotl")
    lectern.read("-", stdin=b"Moss.")
    assert traces(lectern, "axolotl") == []
