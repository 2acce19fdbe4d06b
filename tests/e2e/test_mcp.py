"""MCP on stdio: the wire format of both eras, calls that overlap, and the official client."""

import base64
import json
import os
import subprocess
import threading

import pytest

from support.mcp import (
    META,
    MODERN,
    MODERN_META,
    PATIENCE,
    Session,
    error_of,
    notification,
    official_client,
    request,
    text_of,
)
from support.program import EXAMPLE, PROGRAM, sections
from support.servers import Reply

MIB = 1024 * 1024
PARSE_ERROR, INVALID_REQUEST, NO_METHOD, INVALID_PARAMS = -32700, -32600, -32601, -32602
UNSUPPORTED_VERSION = -32022
THREADS = 64
SHORTER_THAN_A_DOWNLOAD = 15  # seconds, of the 20 after which it would end by itself


class Site:
    """URLs of the example paper. At `held`, the server sets `asked` and waits for `released`."""

    def __init__(self, server):
        self.asked, self.released = threading.Event(), threading.Event()
        self.paper = server.on("/paper.pdf", EXAMPLE.read_bytes())
        self.held = server.on("/held.pdf", self._hold)
        self.busy = server.on("/busy.pdf", Reply(status=503), EXAMPLE.read_bytes())
        self.missing = server.url("/missing.pdf")

    def _hold(self, _):
        self.asked.set()
        self.released.wait()
        return EXAMPLE.read_bytes()


@pytest.fixture
def site(server):
    site = Site(server)
    yield site
    site.released.set()


@pytest.fixture
def session(lectern):
    with Session(lectern) as session:
        yield session


def read(id, url, **params):
    return request(id, "tools/call", name="ctx_url_read", arguments={"url": url}, **params)


def line(message):
    return json.dumps(message).encode() + b"\n"


def failure(reply):
    return reply.get("id"), reply["error"]["code"]


def tool_names(session):
    return [tool["name"] for tool in session.ask("tools/list")["result"]["tools"]]


# The legacy era


@pytest.mark.parametrize(
    ("wanted", "given"),
    [
        *((known, known) for known in ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")),
        *((other, "2025-11-25") for other in ("2023-01-01", MODERN, None)),
    ],
)
def test_initialize_settles_on_a_version(session, wanted, given):
    result = session.ask("initialize", protocolVersion=wanted, capabilities={})["result"]
    assert result["protocolVersion"] == given
    assert result["capabilities"] == {"tools": {}, "prompts": {}, "resources": {}}
    assert result["serverInfo"]["name"] == "lectern"
    assert "ctx_url_read" in result["instructions"] and len(result["instructions"]) < 2000
    session.send(notification("notifications/initialized"))
    assert session.ask("ping")["result"] == {}


def test_the_handshake_opens_no_library(lectern, session):
    session.ask("initialize", protocolVersion="2025-11-25")
    assert "ctx_url_read" in tool_names(session)
    assert not lectern.home.exists()


def test_fetch_text_is_listed_only_on_request(lectern, session):
    with Session(lectern, "--list-fetch-text") as listing:
        assert tool_names(listing) == [*tool_names(session), "fetch-text"]


# The modern era


def test_discover_and_list_may_be_cached(session):
    discovered = session.ask("server/discover", _meta=MODERN_META)["result"]
    listed = session.ask("tools/list", _meta=MODERN_META)["result"]
    assert discovered["supportedVersions"] == [MODERN]
    assert discovered["capabilities"] == {"tools": {}, "prompts": {}, "resources": {}}
    assert session.ask("tools/list")["result"] == {"tools": listed["tools"]}
    for result in discovered, listed:
        assert (result["resultType"], result["cacheScope"]) == ("complete", "public")
        assert result["ttlMs"] >= 0
        assert result["_meta"][META + "serverInfo"]["name"] == "lectern"


@pytest.mark.parametrize(
    ("method", "meta", "code"),
    [
        ("server/discover", {}, INVALID_PARAMS),
        ("tools/list", {META + "protocolVersion": MODERN}, INVALID_PARAMS),
        ("tools/list", MODERN_META | {META + "protocolVersion": 2026}, INVALID_PARAMS),
        ("unknown", {META + "protocolVersion": "2099-01-01"}, INVALID_PARAMS),
        ("unknown", MODERN_META | {META + "protocolVersion": "2099-01-01"}, UNSUPPORTED_VERSION),
        ("ping", MODERN_META, NO_METHOD),
        ("initialize", MODERN_META, NO_METHOD),
    ],
)
def test_modern_faults_are_checked_in_order(session, method, meta, code):
    error = session.ask(method, _meta=meta)["error"]
    assert error["code"] == code
    if code == UNSUPPORTED_VERSION:
        assert error["data"] == {"supported": [MODERN], "requested": "2099-01-01"}


# Lines and envelopes

BAD_LINES = {
    "words": (b"hello", None, PARSE_ERROR),
    "cut short": (b'{"jsonrpc":"2.0","id":1,"meth', None, PARSE_ERROR),
    "invalid UTF-8": (b'{"jsonrpc":"2.0","id":1,"method":"\xff\xc0"}', None, PARSE_ERROR),
    "zero bytes": (b"\0\0\0", None, PARSE_ERROR),
    "deep nesting": (b"[" * 10_000, None, PARSE_ERROR),
    "too many values": (b"[" * 100_000, None, INVALID_REQUEST),
    "no object": (b"42", None, INVALID_REQUEST),
    "empty batch": (b"[]", None, INVALID_REQUEST),
    "huge batch": (b"[" + b"1," * 1000 + b"1]", None, INVALID_REQUEST),
    "old JSON-RPC": (b'{"jsonrpc":"1.0","id":1,"method":"ping"}', 1, INVALID_REQUEST),
    "no method": (b'{"jsonrpc":"2.0","id":"a"}', "a", INVALID_REQUEST),
    "null id": (b'{"jsonrpc":"2.0","id":null,"method":"ping"}', None, INVALID_REQUEST),
    "fractional id": (b'{"jsonrpc":"2.0","id":1.5,"method":"ping"}', None, INVALID_REQUEST),
    "bad params": (b'{"jsonrpc":"2.0","id":1,"method":"ping","params":3}', 1, INVALID_REQUEST),
    "unknown method": (line(request(1, "é" * 500)), 1, NO_METHOD),
    "no tool": (line(request(1, "tools/call")), 1, INVALID_PARAMS),
    "bad arguments": (
        line(request(1, "tools/call", name="ctx_url_read", arguments=[])),
        1,
        INVALID_PARAMS,
    ),
}


@pytest.mark.parametrize("kind", BAD_LINES)
def test_a_bad_line_gets_an_error_and_the_server_goes_on(session, kind):
    data, id, code = BAD_LINES[kind]
    session.write(data + b"\n")
    assert failure(session.receive()) == (id, code)
    assert session.ask("ping")["result"] == {}


def test_ids_come_back_as_they_were_sent(session):
    ids = [0, -1, 2**62, "", "7", "two\nlines \0 é"]
    for id in ids:
        session.send(request(id, "ping"))
    assert [reply["id"] for reply in session.finish()] == ids


def test_what_needs_no_reply_gets_none(session):
    session.write(b"\n \r\n")
    session.send(notification("notifications/unknown"))
    session.send(notification("notifications/cancelled", requestId=99))
    session.send(notification("notifications/cancelled"))
    session.send(notification("tools/call", name="ctx_url_read"))
    session.send({"jsonrpc": "2.0", "id": 1, "result": {}})
    session.send([notification("notifications/initialized")])
    assert session.finish() == []


def test_lines_may_come_in_pieces_and_end_in_any_way(session):
    first, second = (line(request(id, "ping")).strip() for id in (1, 2))
    for byte in first + b"\r\n" + second:
        session.write(bytes([byte]))
    assert [reply["id"] for reply in session.finish()] == [1, 2]


def test_a_line_may_hold_the_largest_pdf(session):
    padding = base64.b64encode(bytes(100 * MIB)).decode()
    assert session.ask("ping", padding=padding)["result"] == {}


def test_a_batch_gets_one_reply(site, session):
    session.send([read(1, site.paper), notification("notifications/x"), 7, request(2, "ping")])
    called, invalid, pinged = session.receive()
    assert called["id"] == 1 and "Introduction" in text_of(called["result"])
    assert failure(invalid) == (None, INVALID_REQUEST)
    assert pinged == {"jsonrpc": "2.0", "id": 2, "result": {}}


# Calls


def test_an_unknown_tool_is_told_the_names(session):
    error = session.ask("tools/call", name="read_paper")["error"]
    assert error["code"] == INVALID_PARAMS
    assert "read_paper" in error["message"] and "ctx_url_read" in error["message"]


def test_a_tool_that_fails_gives_a_result(site, session):
    assert "url" in error_of(session.ask("tools/call", name="ctx_url_read")["result"])
    assert "secton" in error_of(session.call("ctx_url_read", url=site.paper, secton="1"))
    assert "404" in error_of(session.call("ctx_url_read", url=site.missing))


def test_a_pdf_may_be_sent_in_base64(session):
    encoded = base64.b64encode(EXAMPLE.read_bytes()).decode()
    assert "Introduction" in text_of(session.call("ctx_url_read", url=encoded))


def test_a_call_cannot_read_the_servers_input(session):
    assert error_of(session.call("ctx_url_read", url="-"))
    assert session.ask("ping")["result"] == {}


@pytest.mark.parametrize("token", ["mine", 0])
@pytest.mark.concurrent
def test_progress_rises_and_comes_before_the_reply(site, session, token):
    session.send(read(1, site.busy, _meta={"progressToken": token}))
    *notes, reply = session.finish()
    assert text_of(reply["result"])
    assert {note["method"] for note in notes} == {"notifications/progress"}
    steps = [note["params"] for note in notes]
    assert all(step["progressToken"] == token and step["message"] for step in steps)
    assert [step["progress"] for step in steps] == list(range(1, len(steps) + 1))


@pytest.mark.concurrent
def test_a_slow_call_delays_no_other(site, session):
    session.send(read("slow", site.held))
    assert site.asked.wait(PATIENCE)
    assert session.ask("ping")["result"] == {}
    assert text_of(session.call("ctx_url_read", url=site.paper))
    site.released.set()
    reply = session.receive()
    assert reply["id"] == "slow" and text_of(reply["result"])


@pytest.mark.concurrent
def test_more_calls_than_threads_are_all_answered_before_exit(site, session):
    index = text_of(session.call("ctx_url_read", url=site.paper))
    ids = range(3 * THREADS)
    session.write(b"".join(line(read(id, site.paper)) for id in ids))
    replies = session.finish()
    assert sorted(reply["id"] for reply in replies) == list(ids)
    assert {text_of(reply["result"]).splitlines()[0] for reply in replies} == {
        index.splitlines()[0]
    }


@pytest.mark.concurrent
def test_a_cancelled_call_stops_and_gets_no_reply(site, session):
    session.send(read(1, site.held))
    assert site.asked.wait(PATIENCE)
    session.send(notification("notifications/cancelled", requestId=1))
    session.process.stdin.close()
    session.process.wait(SHORTER_THAN_A_DOWNLOAD)
    assert session.finish() == []


@pytest.mark.concurrent
def test_cancellation_spares_other_ids(site, session):
    session.send([read(1, site.held), read("1", site.held)])
    session.send(notification("notifications/cancelled", requestId="1"))
    session.ask("ping")
    site.released.set()
    (reply,) = session.receive()
    assert reply["id"] == 1 and text_of(reply["result"])


@pytest.mark.parametrize("input_ends", [True, False])
@pytest.mark.concurrent
def test_the_server_ends_when_its_client_is_gone(lectern, site, input_ends):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([PROGRAM, "serve"], env=lectern.env, **pipes) as process:
        os.write(process.stdin.fileno(), line(read(1, site.held)))
        assert site.asked.wait(PATIENCE)
        if input_ends:
            process.stdin.close()
        process.stdout.close()
        assert process.wait(SHORTER_THAN_A_DOWNLOAD) == 0
        assert process.stderr.read() == b""


def test_output_that_cannot_be_written_is_a_failure(lectern):
    with open("/dev/full", "wb") as full:
        done = subprocess.run(
            [PROGRAM, "serve"],
            env=lectern.env,
            input=line(request(1, "ping")),
            stdout=full,
            stderr=subprocess.PIPE,
            timeout=PATIENCE,
        )
    assert done.returncode == 1 and b"No space left" in done.stderr


# The official client


@pytest.mark.parametrize(
    ("era", "version"), [("legacy", "2025-11-25"), ("modern", MODERN), ("auto", MODERN)]
)
def test_the_official_client_reads_an_index_then_a_section(lectern, site, era, version):
    calls = [
        ("ctx_url_read", {"url": site.paper}),
        ("ctx_url_read", {"url": site.paper, "section": "1"}),
        ("ctx_url_read", {"url": site.paper, "section": "no such section"}),
        ("no_such_tool", {}),
    ]
    report = official_client(lectern, calls, era)
    index, section, miss, unknown = report["results"]
    assert report["version"] == version
    assert "ctx_url_read" in [tool["name"] for tool in report["tools"]]
    assert "- 1 Introduction" in text_of(index)
    (introduction,) = (s for _, s in sections(lectern.export(EXAMPLE)) if s.get("number") == "1")
    opening = introduction["blocks"][0]["text"][:40]
    assert opening in text_of(section) and opening not in text_of(index)
    assert "Introduction" in error_of(miss)
    assert unknown["error"]["code"] == INVALID_PARAMS
