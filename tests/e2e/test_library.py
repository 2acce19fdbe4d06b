"""The library: the cache, parses and their promotion, jobs, and the commands that tend it."""

import json
import stat
import threading

import pytest

from support import pdfs
from support.holdings import sql
from support.mcp import Session, text_of
from support.program import BUILD, EXAMPLE
from support.replies import cursor_of
from support.servers import TEI, Reply

pytestmark = pytest.mark.store

DAY_MS = 24 * 60 * 60 * 1000


def age_the_cache(lectern):
    sql(lectern, f"UPDATE sources SET checked_at = checked_at - {2 * DAY_MS}")


def listed(lectern):
    lines = lectern.run("list", "--format", "json").stdout.splitlines()
    return [json.loads(line) for line in lines]


def test_the_library_is_private_and_made_of_rows(lectern):
    document = lectern.export(EXAMPLE)
    assert stat.S_IMODE((lectern.home / "library.db").stat().st_mode) == 0o600
    assert sql(lectern, "PRAGMA journal_mode") == [("wal",)]
    assert sql(lectern, "SELECT bytes FROM originals") == [(EXAMPLE.read_bytes(),)]
    assert ("Introduction",) in sql(lectern, "SELECT title FROM sections")
    assert sql(lectern, "SELECT count(*) FROM refs") == [(len(document["references"]),)]


def test_a_stale_entry_is_revalidated(lectern, server):
    headers = {"ETag": '"one"', "Last-Modified": "Mon, 01 Jan 2024 00:00:00 GMT"}
    url = server.on("/p.pdf", Reply(pdfs.paper(), headers=headers), Reply(status=304))
    first = lectern.read(url)
    age_the_cache(lectern)
    lectern.read(url, "--section", "1")
    assert len(server.requests) == 1

    assert lectern.read(url) == first
    assert server.requests[1].headers["If-None-Match"] == '"one"'
    lectern.read(url)
    assert len(server.requests) == 2


def test_a_stale_copy_is_served_with_a_warning_when_the_network_is_down(lectern, server):
    url = server.on("/p.pdf", pdfs.paper())
    lectern.read(url)
    age_the_cache(lectern)
    server.stop()
    assert "may be stale" in lectern.read(url)
    assert lectern.error("read", url, "--force")


def test_two_urls_of_one_file_are_one_document(lectern, server, grobid):
    paper = pdfs.paper()
    for path in ["/a.pdf", "/b.pdf"]:
        assert f"Source: {server.url(path)}" in lectern.read(server.on(path, paper))
    assert (len(listed(lectern)), len(grobid.uploads)) == (1, 1)


def test_a_changed_file_is_read_again_but_a_cursor_keeps_its_parse(lectern, tmp_path):
    path = tmp_path / "notes.pdf"
    path.write_bytes(pdfs.plain(pages=3))
    cursor = cursor_of(lectern.read(path, "--max-tokens", 200))
    path.write_bytes(pdfs.plain(pages=1))
    assert "page 3" not in lectern.read(path)
    assert "This is page 3" in lectern.read(path, "--cursor", cursor)
    assert [entry["pages"] for entry in listed(lectern)] == [1]


def test_a_paper_stays_when_another_takes_its_place(lectern, tmp_path):
    path = tmp_path / "download.pdf"
    for content in [pdfs.paper(), EXAMPLE.read_bytes()]:
        path.write_bytes(content)
        lectern.read(path)
    assert len(listed(lectern)) == 2


def read_without_grobid(lectern, *args):
    url, lectern.env["GROBID_URL"] = lectern.env["GROBID_URL"], ""
    reply = lectern.read(*args)
    lectern.env["GROBID_URL"] = url
    return reply


def test_a_fallback_gives_way_to_grobid_but_not_under_its_reader(lectern, grobid):
    cursor = cursor_of(read_without_grobid(lectern, EXAMPLE, "--mode", "text", "--max-tokens", 200))
    assert "layout engine" in lectern.read(EXAMPLE, "--section", "1")
    assert grobid.requests == []
    assert "parsed by GROBID" in lectern.read(EXAMPLE)
    assert "parsed by GROBID" in lectern.read(EXAMPLE, "--section", "1")
    assert "layout engine" in lectern.read(EXAMPLE, "--cursor", cursor)


def test_a_forced_engine_only_adds_a_parse(lectern, grobid):
    assert "flat page text" in lectern.read(EXAMPLE, "--engine", "flat")
    assert "parsed by GROBID" in lectern.read(EXAMPLE)
    assert "layout engine" in lectern.read(EXAMPLE, "--engine", "layout")
    assert "layout engine" in lectern.read(EXAMPLE, "--engine", "layout", "--section", "1")
    assert [entry["engine"] for entry in listed(lectern)] == ["grobid"]
    assert len(grobid.uploads) == 1


def test_reparse_promotes_in_bulk_without_the_source(lectern, grobid, tmp_path):
    path = tmp_path / "gone.pdf"
    path.write_bytes(pdfs.paper())
    read_without_grobid(lectern, path)
    path.unlink()
    assert "reparsed  grobid" in lectern.run("reparse").stdout
    assert "unchanged grobid" in lectern.run("reparse").stdout
    assert len(grobid.uploads) == 1


def test_a_better_parser_needs_neither_download_nor_grobid(lectern, server, grobid):
    url = server.on("/p.pdf", pdfs.paper())
    first = lectern.read(url)
    sql(lectern, "UPDATE parses SET parser_version = 0, title = 'Outdated'")
    assert lectern.read(url) == first
    assert (len(server.requests), len(grobid.uploads)) == (1, 1)


def held(body):
    """A reply that waits for its gate to be opened."""
    gate = threading.Event()
    return gate, lambda _: gate.wait(120) and body


def read_until(session, url, words):
    for _ in range(60):
        if words in (reply := text_of(session.call("ctx_url_read", url=url))):
            break
    return reply


def test_slow_grobid_goes_on_as_a_job(lectern, server, grobid):
    gate, reply = held(TEI)
    grobid.answer(reply)
    url = server.on("/p.pdf", pdfs.paper())
    lectern.env["LECTERN_MCP_WAIT_SECS"] = "2"
    with Session(lectern) as session:
        assert "layout engine" in read_until(session, url, "GROBID is still working")
        gate.set()
        assert "parsed by GROBID" in read_until(session, url, "parsed by GROBID")
    assert (len(server.requests), len(grobid.uploads)) == (1, 1)


def test_a_slow_download_goes_on_as_a_job(lectern, server):
    gate, reply = held(pdfs.paper())
    url = server.on("/p.pdf", reply)
    lectern.env["LECTERN_MCP_WAIT_SECS"] = "1"
    with Session(lectern) as session:
        assert text_of(session.call("ctx_url_read", url=url)).startswith("Pending")
        gate.set()
        assert "## Sections" in read_until(session, url, "## Sections")
    assert len(server.requests) == 1


def test_remove_leaves_nothing_behind(lectern, grobid):
    lectern.read(EXAMPLE)
    assert "Removed" in lectern.run("remove", listed(lectern)[0]["handle"]).stdout
    for table in ["documents", "originals", "sources", "grobid_answers", "parses", "blocks"]:
        assert sql(lectern, f"SELECT count(*) FROM {table}") == [(0,)]
    assert "not in the library" in lectern.error("remove", EXAMPLE)


def test_doctor_reports_each_part(lectern, grobid, tmp_path):
    report = lectern.run("doctor").stdout
    assert f"ok: {grobid.origin}, version 0.9.1" in report
    assert f"ok: {lectern.home}/library.db" in report
    is_sanitized = "LECTERN_SANITIZE:STRING=\n" not in (BUILD / "CMakeCache.txt").read_text()
    assert ("NOT confined" if is_sanitized else "confined by seccomp") in report
    grobid.stop()
    assert "docker compose up" in lectern.run("doctor").stdout
    lectern.env["LECTERN_PDF_WORKER"] = str(tmp_path / "absent")
    assert "PDF worker  FAILED" in lectern.run("doctor", status=1).stdout
