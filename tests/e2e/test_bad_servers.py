"""Servers that stall, lie or send bombs, as a site, a scholarly service, YouTube and GROBID. Each
failure must be named, cost little memory, and be forgotten once the server mends its ways."""

import gzip
import itertools
import json
import time
import zlib

import pytest

from support.holdings import sql
from support.mcp import Session, error_of, eventually, memory_mib, text_of
from support.program import EXAMPLE
from support.servers import STALL, TEI, Reply, Server, redirect

MIB = 1024 * 1024
MOST_MIB = 64  # the 20 MiB that a body may have, and the program itself
WORDS = "These words came over the wire."
OK = b"HTTP/1.1 200 OK\r\n"
CHUNKED = OK + b"Transfer-Encoding: chunked\r\n\r\n"


def raw(start, forever=b"", pause=0):
    def pieces():
        yield start
        while forever:
            time.sleep(pause)
            yield forever

    return Reply(status=None, raw=pieces, then="close")


def encoded(body, encoding):
    return Reply(body, headers={"Content-Encoding": encoding})


def zstd_bomb():
    """A gibibyte of spaces, in blocks that each repeat one byte (RFC 8878)."""
    block = (128 * 1024 << 3 | 2).to_bytes(3, "little") + b" "
    return bytes.fromhex("28b52ffd0038") + block * 8192


def brotli_bomb():
    """A gibibyte of spaces, in meta-blocks whose codes each have one symbol (RFC 7932)."""
    head = [(0, 1), (2, 2), (16 * MIB - 1, 24), (0, 14)]
    codes = [(1, 4), (ord(" "), 8), (1, 4), (504, 10), (1, 4), (0, 6)]
    fields = [(0, 1), *[*head, *codes, (16 * MIB - 22594, 24)] * 64]
    bits = "".join(f"{value:0{width}b}" for value, width in reversed(fields))
    return int(bits, 2).to_bytes(len(bits) // 8 + 1, "little")


SPACES = zlib.compress(b" " * 21 * MIB, 1)
DENSE = gzip.compress(b'{"data":[' + b"{}," * 1_000_000 + b"{}]}", 1)

SLOW = {
    "stalls before the headers": STALL,
    "stalls in the body": Reply("<", headers={"Content-Length": 99}, then="stall"),
    "drips headers": raw(OK, b"X", 0.05),
    "drips the body": raw(CHUNKED, b"1\r\n \r\n", 0.05),
}

BROKEN = {
    "length too long": (Reply("<", headers={"Content-Length": 99}, then="close"), "broke"),
    "length negative": (Reply("<", headers={"Content-Length": -1}), "Content-Length"),
    "length huge": (Reply("<", headers={"Content-Length": 2**62}, then="stall"), "too large"),
    "length overflows": (Reply("<", headers={"Content-Length": 10**30}, then="close"), "too large"),
    "endless body": (raw(OK + b"\r\n", b" " * MIB), "too large"),
    "endless headers": (raw(OK, b"ETag: " + b"x" * 999 + b"\r\n"), "headers past the limit"),
    "endless header": (raw(OK, b"x" * 9999), "header that is too long"),
    "endless preludes": (raw(b"", b"HTTP/1.1 100 Continue\r\n\r\n" * 99), "headers past the limit"),
    "broken chunk": (raw(CHUNKED + b"1\r\n<\r\nxyz\r\n"), "chunk"),
    "no HTTP": (raw(b"220 mail is served here\r\n"), "cannot be read"),
    "redirect loop": (lambda request: redirect(request.path, 307), "10 redirects"),
    "gzip bomb": (encoded(gzip.compress(zlib.decompress(SPACES), 1), "gzip"), "too large"),
    "deflate bomb": (encoded(SPACES, "deflate"), "too large"),
    "brotli bomb": (encoded(brotli_bomb(), "br"), "too large"),
    "zstd bomb": (encoded(zstd_bomb(), "zstd"), "too large"),
    "bomb in a bomb": (encoded(zlib.compress(SPACES), "deflate, deflate"), "more than once"),
}


class Site:
    """A client of the program's. `ask` gives what the model is told of a failure, and `mend` makes
    the server behave and checks that the same call then succeeds."""

    path = "/a.txt"
    timed_out = "timed out after 1 s"

    def __init__(self, lectern, server):
        self.server, self.url = server, server.url(self.path)

    def ask(self, session, seconds=60):
        return error_of(session.call("ctx_url_read", url=self.url, timeout_secs=seconds))

    def mend(self, session):
        self.server.on(self.path, WORDS)
        assert WORDS in text_of(session.call("ctx_url_read", url=self.url))


class Youtube(Site):
    path = "/youtubei/v1/player"
    timed_out = "within 1 s"

    def __init__(self, lectern, server):
        self.server, self.url = server, "https://www.youtube.com/watch?v=aB3_-xYz012"
        lectern.env["LECTERN_MIRRORS"] = f"https://www.youtube.com={server.origin}"

    def mend(self, session):
        tracks = {"captionTracks": [{"baseUrl": "/api/timedtext", "languageCode": "en"}]}
        captions = {"playerCaptionsTracklistRenderer": tracks}
        player = {"playabilityStatus": {"status": "OK"}, "captions": captions}
        self.server.on(self.path, json.dumps(player))
        self.server.on(
            "/api/timedtext", f'<timedtext><body><p t="0">{WORDS}</p></body></timedtext>'
        )
        assert WORDS in text_of(session.call("ctx_url_read", url=self.url))


class Scholar:
    path = "/graph/v1/paper/search"
    timed_out = "did not answer"

    def __init__(self, lectern, server):
        self.lectern, self.server = lectern, server
        hosts = ("api.semanticscholar.org", "api.crossref.org", "export.arxiv.org")
        lectern.env["LECTERN_MIRRORS"] = ",".join(f"https://{h}={server.origin}" for h in hosts)

    def ask(self, session, seconds=60):
        return session.call("ctx_search", queries="moss", scope="online")["content"][0]["text"]

    def mend(self, _):
        """In another process, which need not wait out the pause between two requests."""
        self.server.on(self.path, json.dumps({"data": [{"title": WORDS}]}))
        assert WORDS[:-1] in self.lectern.run("search", "--scope", "online", "moss").stdout


class Grobid:
    path = "/api/processFulltextDocument"
    timed_out = "still working"

    def __init__(self, lectern, server):
        self.lectern, self.server = lectern, server
        server.on("/api/isalive", "true")
        lectern.env |= {"GROBID_URL": server.origin, "LECTERN_ALLOW_DIRS": str(EXAMPLE.parent)}

    def ask(self, session, seconds=60):
        def index():
            text = text_of(session.call("ctx_url_read", url=str(EXAMPLE)))
            return "1 Introduction" in text and text

        return eventually(index)

    def mend(self, _):
        """In another process, which does not remember that the server was down."""
        assert sql(self.lectern, "SELECT count(*) FROM grobid_answers") == [(0,)]
        self.server.on(self.path, TEI)
        assert self.lectern.export(EXAMPLE)["engine"] == "grobid"


CLIENTS = [Site, Youtube, Scholar, Grobid]


def check(lectern, server, kind, reply, cause, seconds=60):
    client = kind(lectern, server)
    server.on(client.path, reply)
    with Session(lectern) as session:
        assert cause in client.ask(session, seconds)
        assert memory_mib(session.process) < MOST_MIB
        if seconds == 60:
            client.mend(session)


@pytest.mark.parametrize(
    ("kind", "fault"),
    [
        *itertools.product([Site], BROKEN),
        *itertools.product(CLIENTS[1:], ["length huge", "zstd bomb"]),
        *itertools.product(CLIENTS[1:], ["endless headers", "redirect loop"]),
        *itertools.product([Youtube, Scholar], ["length too long", "broken chunk"]),
    ],
)
def test_a_broken_answer(lectern, server, kind, fault):
    check(lectern, server, kind, *BROKEN[fault])


@pytest.mark.parametrize(
    ("kind", "fault"),
    [
        *itertools.product([Site], ["drips headers", "drips the body"]),
        (Youtube, "stalls in the body"),
        (Scholar, "drips the body"),
        (Grobid, "stalls before the headers"),
    ],
)
def test_a_slow_answer(lectern, server, kind, fault):
    if kind in (Scholar, Grobid):
        lectern.env["LECTERN_MCP_WAIT_SECS"] = "2"
    check(lectern, server, kind, SLOW[fault], kind.timed_out, seconds=1)


@pytest.mark.parametrize("kind", CLIENTS)
def test_a_redirect_to_a_refused_address_makes_no_connection(lectern, server, kind):
    with Server() as other:
        cause = "HTTP 307" if kind is Grobid else "Refused to connect"
        check(lectern, server, kind, redirect(other.url("/"), 307), cause)
        assert server.connections and not other.connections


@pytest.mark.parametrize(
    ("kind", "cause"), [(Youtube, "not one that"), (Scholar, "cannot be read")]
)
def test_json_that_would_swell_when_parsed(lectern, server, kind, cause):
    check(lectern, server, kind, encoded(DENSE, "gzip"), cause)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(TEI[:-60], headers={"Content-Length": len(TEI)}, then="close"), "stopped answering"),
        (raw(CHUNKED + b"%x\r\n%s\r\n" % (len(TEI) - 60, TEI[:-60])), "stopped answering"),
        (raw(OK + b"\r\n" + TEI[:-60]), "cannot be read"),
        (Reply(TEI[: TEI.index(b'<div><head n="3">')]), "cannot be read"),
        (Reply(TEI, headers={"Content-Length": len(TEI) - 60}), "cannot be read"),
    ],
    ids=["dies", "dies between chunks", "dies with no length", "right length", "length too short"],
)
def test_half_a_tei_is_not_stored(lectern, server, reply, cause):
    check(lectern, server, Grobid, reply, cause)


def test_every_encoding_on_offer_has_its_bomb(lectern, server):
    lectern.read(server.on("/a.txt", WORDS))
    offered = server.requests[0].headers["Accept-Encoding"].split(", ")
    assert set(offered) <= {"gzip", "deflate", "br", "zstd"}


def test_tries_at_a_pdf_of_unknown_length_hold_it_once(lectern, server):
    start = CHUNKED + b"%x\r\n%%PDF-" % (99 * MIB)
    cut = Reply(status=None, raw=lambda: [start, *[b" " * MIB] * 40], then="close")
    with Session(lectern) as session:
        assert "broke" in error_of(session.call("ctx_url_read", url=server.on("/a.pdf", cut)))
        assert len(server.requests) == 3 and memory_mib(session.process) < 40 + 30


def test_bytes_past_the_length_are_not_taken_for_the_next_answer(lectern, server):
    forged = OK + b"Content-Length: 7\r\n\r\nForged."
    server.on("/b.txt", WORDS)
    whole = b"HTTP/1.1 302 Found\r\nLocation: /b.txt\r\nContent-Length: 1\r\n\r\n." + forged
    assert WORDS in lectern.read(server.on("/a.txt", Reply(status=None, raw=lambda: [whole])))
