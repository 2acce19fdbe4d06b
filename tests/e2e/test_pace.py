"""A site's published pace is kept, and a host that has refused is left alone."""

import re
import time
from email.utils import formatdate

import pytest

from support import pdfs
from support.holdings import age_refusals
from support.mcp import Session, error_of, text_of
from support.servers import Reply, Server

IDS = [f"2401.{number:05}v1" for number in range(1, 41)]
PAGE = Reply("Moss grows on stones.", headers={"Content-Type": "text/plain"})
FEED = '<feed xmlns="http://www.w3.org/2005/Atom"/>'


def refusal(status, wait=None):
    return Reply(status=status, headers={} if wait is None else {"Retry-After": wait})


@pytest.fixture
def arxiv(lectern):
    """Stands in for arXiv, its API, and the other services that a search asks."""
    hosts = ("arxiv.org", "export.arxiv.org", "api.semanticscholar.org", "api.crossref.org")
    with Server() as mirror:
        lectern.env["LECTERN_MIRRORS"] = ",".join(f"https://{h}={mirror.origin}" for h in hosts)
        yield mirror


def serve_papers(arxiv, reply):
    for id in IDS:
        arxiv.on(f"/pdf/{id}", reply)


def statuses(output):
    return sorted(line.split()[0] for line in output.splitlines())


def timed(times, reply):
    return lambda _: times.append(time.monotonic()) or reply


def test_arxiv_gets_a_pause_after_four_downloads_from_any_processes(lectern, arxiv):
    times = []
    serve_papers(arxiv, timed(times, pdfs.paper()))
    lectern.run("add", *IDS[:3], "--concurrency", 8)
    lectern.run("add", *IDS[3:6], "--concurrency", 8)
    assert len(times) == 6
    assert times[4] - times[0] > 0.9 and times[5] - times[1] > 0.9


def test_the_pace_of_the_arxiv_api_holds_across_processes(lectern, arxiv):
    times = []
    arxiv.on("/api/query", timed(times, FEED))
    for query in ("moss", "ferns"):
        lectern.run("search", query, "--scope", "online")
    assert times[1] - times[0] > 2.5


@pytest.mark.parametrize(
    ("reply", "wait"),
    [
        (refusal(403), "60 min"),
        (refusal(429), r"\d\d s"),
        (refusal(429, 600), "10 min"),
        (refusal(503, 600), "10 min"),
    ],
    ids=["403", "429", "429 with a wait", "503 with a wait"],
)
def test_one_refusal_by_arxiv_stops_a_batch_and_later_processes(
    lectern, arxiv, server, reply, wait
):
    serve_papers(arxiv, reply)
    done = lectern.run("add", *IDS, server.on("/moss", PAGE), "--concurrency", 8, status=1)
    assert statuses(done.stdout) == ["failed", "indexed"] + ["untried"] * 39
    assert len(re.findall(f"Try again in {wait}", done.stderr)) == 40
    assert "41 sources: 1 indexed, 1 failed, 39 untried." in done.stderr
    assert "Not tried. Try again in" in lectern.error("read", IDS[5], "--force")
    assert statuses(lectern.run("add", *IDS[:2], status=1).stdout) == ["untried"] * 2
    assert len(arxiv.requests) == 1


def test_a_model_is_told_what_was_not_tried(lectern, arxiv):
    serve_papers(arxiv, refusal(403))
    with Session(lectern) as session:
        reply = text_of(session.call("ctx_fetch_and_index", requests=IDS))
        alone = error_of(session.call("ctx_fetch_and_index", url=IDS[0]))
    assert reply.startswith("40 sources: 1 failed, 39 untried.")
    assert reply.count("Not tried. Try again in 60 min.") == 39 and "Not tried" in alone


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize(
    ("wait", "told"),
    [
        (lambda: 600, "10 min"),
        (lambda: formatdate(time.time() + 590, usegmt=True), "10 min"),
        (lambda: 10**9, "60 min"),
        (lambda: "Fri, 31 Dec 2100 23:59:59 GMT", "60 min"),
    ],
    ids=["seconds", "date", "decades", "far date"],
)
def test_any_host_gets_the_rest_that_it_asks_for(lectern, server, status, wait, told):
    first = lectern.error("read", server.on("/a", refusal(status, wait())))
    second = lectern.error("read", server.on("/b", PAGE))
    assert f"Try again in {told}." in first and f"Not tried. Try again in {told}." in second
    assert server.paths == ["/a"]


@pytest.mark.parametrize(
    "reply",
    [
        refusal(403),
        refusal(403, 600),
        refusal(503),
        refusal(503, -5),
        refusal(503, "soon"),
        refusal(503, "Mon, 01 Jan 2001 00:00:00 GMT"),
    ],
    ids=["paywall", "paywall with a wait", "503", "negative", "no number", "past date"],
)
def test_the_trouble_of_one_url_locks_no_one_out(lectern, server, reply):
    lectern.error("read", server.on("/closed", reply))
    assert "Moss grows" in lectern.read(server.on("/open", PAGE))


def test_a_host_that_goes_on_refusing_is_left_alone(lectern, server):
    urls = [server.on(f"/{number}", refusal(429)) for number in range(20)]
    assert statuses(lectern.run("add", *urls, status=1).stdout) == ["failed"] + ["untried"] * 19
    assert len(server.requests) == 3


def test_refusals_with_answers_between_them_do_not_add_up(lectern, server):
    urls = [server.on(f"/{number}", refusal(429), PAGE) for number in range(4)]
    lectern.run("add", *urls)
    assert len(server.requests) == 8


@pytest.mark.parametrize("hours", [1, -24], ids=["an hour later", "clock set back"])
def test_a_rest_ends(lectern, arxiv, hours):
    arxiv.on(f"/pdf/{IDS[0]}", refusal(403), pdfs.paper())
    lectern.error("read", IDS[0])
    age_refusals(lectern, hours)
    lectern.read(IDS[0])
    assert len(arxiv.requests) == 2


def test_a_stored_copy_is_served_during_a_rest(lectern, server):
    url = server.on("/moss", PAGE)
    lectern.read(url)
    lectern.error("read", server.on("/busy", refusal(429, 600)))
    done = lectern.run("add", url, "--ttl", 1)
    assert statuses(done.stdout) == ["cached"]
    assert "may be stale. Not tried. Try again in 10 min." in done.stderr
    assert "Moss grows" in lectern.read(url)
    assert server.paths == ["/moss", "/busy"]


def test_without_a_store_a_refusal_holds_within_the_process(lectern, arxiv):
    serve_papers(arxiv, refusal(403))
    with Session(lectern, "--no-store") as session:
        errors = [error_of(session.call("ctx_url_read", url=id)) for id in IDS[:2]]
    assert "HTTP 403" in errors[0] and errors[1].startswith("Not tried.")
    assert len(arxiv.requests) == 1 and not lectern.home.exists()


def test_a_throttled_service_is_left_alone_and_downloads_go_on(lectern, arxiv):
    arxiv.on("/api/query", refusal(503, 600))
    serve_papers(arxiv, pdfs.paper())
    with Session(lectern) as first, Session(lectern) as second:
        for session in (first, second):
            reply = str(session.call("ctx_search", queries="moss", scope="online"))
            assert "arXiv is limiting requests. Try again in 10 min." in reply
    assert sum(path.startswith("/api/query") for path in arxiv.paths) == 1
    lectern.read(IDS[0])
