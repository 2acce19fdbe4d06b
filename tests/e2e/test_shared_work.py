"""Calls that overlap in one server: reads, batches and searches that want the same documents."""

import json
import os
import threading

import pytest

from support import pdfs
from support.mcp import PATIENCE, Session, eventually, request, text_of
from support.servers import TEI

pytestmark = pytest.mark.concurrent

FROM_GROBID = "An abstract from the stand-in"


def call(id, name, **arguments):
    return request(id, "tools/call", name=name, arguments=arguments)


def engines(lectern):
    lines = lectern.run("export", "--all", "--format", "json").stdout.splitlines()
    return [json.loads(line)["engine"] for line in lines]


@pytest.fixture
def release(lectern, grobid):
    """GROBID holds every answer until this is set, which is too late for any call."""
    lectern.env["LECTERN_MCP_WAIT_SECS"] = "1"
    event = threading.Event()
    grobid.answer(lambda _: event.wait(PATIENCE) and TEI)
    yield event
    event.set()


def read_index(session, url):
    """Asks again if the machine is so slow that even the layout engine is late."""
    return eventually(
        lambda: "Introduction" in (text := text_of(session.call("ctx_url_read", url=url))) and text
    )


@pytest.mark.parametrize("first", ["batch", "read"])
def test_a_read_gets_the_layout_parse_and_a_batch_waits_for_grobid(
    lectern, server, grobid, release, first
):
    url = server.on("/a.pdf", pdfs.paper())
    with Session(lectern) as session:
        name = "ctx_fetch_and_index" if first == "batch" else "ctx_url_read"
        session.send(call(1, name, url=url))
        eventually(lambda: grobid.uploads)
        session.send(call(2, "ctx_fetch_and_index", url=url))
        replies = {reply["id"]: reply for reply in (session.receive(), session.receive())}
        assert "pending" in text_of(replies[2]["result"])
        assert "still working" in read_index(session, url)
        release.set()
        lectern.env["GROBID_URL"] = ""
        eventually(lambda: FROM_GROBID in lectern.run("search", "abstract stand-in").stdout)
    assert len(server.requests) == len(grobid.uploads) == 1


def test_an_answer_that_nobody_waits_for_is_kept(lectern, server, grobid, release):
    url = server.on("/a.pdf", pdfs.paper())
    with Session(lectern) as session:
        assert "still working" in read_index(session, url)
        release.set()
        lectern.env["GROBID_URL"] = "http://" + server.host  # which has no TEI to give
        eventually(lambda: lectern.export(url)["engine"] == "grobid")
    assert len(grobid.uploads) == 1


@pytest.mark.parametrize("with_grobid", [False, True])
def test_every_tool_at_once_on_every_kind_of_document(lectern, server, grobid, with_grobid):
    if not with_grobid:
        lectern.env["GROBID_URL"] = ""
    urls = []
    for n in range(2):
        words = pdfs.prose(f"Moss {n}")
        urls += [
            server.on(f"/{n}.pdf", pdfs.paper(title=f"Moss on Stone {n}")),
            server.on(f"/{n}.html", f"<!doctype html><title>Moss</title><h2>A</h2><p>{words}"),
            server.on(f"/{n}.md", f"# Moss\n\n| a |\n|---|\n| ~~b~~ |\n\n{words}\n"),
            server.on(f"/{n}.json", json.dumps({"moss": words})),
            server.on(f"/{n}.xml", TEI.replace(b"another", b"moss %d" % n)),
        ]
    calls = [("ctx_fetch_and_index", {"requests": urls, "concurrency": 8, "source": "all"})]
    for url in urls:
        calls += [("ctx_url_read", {"url": url, "mode": mode}) for mode in ("markdown", "outline")]
        calls += [("ctx_url_read", {"url": url, "mode": "quotes", "query": "moss", "force": True})]
    with Session(lectern) as session:
        text_of(session.call("ctx_url_read", url=server.on("/first.txt", "Moss comes first.")))
        calls += [("ctx_search", {"queries": "moss"})] * 4
        for id, (name, arguments) in enumerate(calls):
            session.send(call(id, name, **arguments))
        assert len([text_of(reply["result"]) for reply in session.finish()]) == len(calls)
    assert engines(lectern).count("grobid" if with_grobid else "layout") >= 2
    assert len(engines(lectern)) == len(urls) + 1


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="one CPU allows one download")
def test_downloads_that_wait_for_arxiv_hold_up_no_other(lectern, server):
    lectern.env["LECTERN_MIRRORS"] = f"https://arxiv.org={server.origin}"
    other_asked, waits = threading.Event(), []
    ids = [f"2401.0000{n}v1" for n in range(4)]
    for id in ids:
        paper = pdfs.paper(title=f"A Study of Paper {id}")
        server.on(f"/pdf/{id}", lambda _, paper=paper: waits.append(other_asked.wait(10)) or paper)
    other = server.on("/other.txt", lambda _: other_asked.set() or "Other words.")
    lectern.run("add", *ids, other, "--concurrency", 2)
    assert waits == [True] * len(ids)
