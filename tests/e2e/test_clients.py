"""The habits of real MCP clients: arguments of their own, and limits on a result's size."""

import json
import re

import pytest

from support.endpoint import Endpoint
from support.mcp import META, MODERN, MODERN_META, Session, error_of, request, text_of

CODEX, GEMINI, CLAUDE = "codex-mcp-client", "gemini-cli-mcp-client", "claude-code"
MOST_BYTES = 40_000
SENTENCES = {
    "English": "Moss number {} grows on the north side of the stones by the river.",
    "Russian": "Moss {} растёт на северной стороне камней у медленной реки.",  # noqa: RUF001
    "rules": "Moss {} " + "=" * 300 + ".",
}


def handshake(name):
    info = {"name": name, "version": "1"}
    return {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": info}


def size(text):
    return len(json.dumps(text, ensure_ascii=False).encode())


@pytest.fixture
def write(lectern, tmp_path):
    """Writes a document that the model may read, with a section for each sentence."""
    lectern.env["LECTERN_ALLOW_DIRS"] = str(tmp_path)

    def document(sentence=SENTENCES["English"], count=1500, name="moss.md"):
        path = tmp_path / name
        path.write_text("".join(f"## Part {n}\n\n{sentence.format(n)}\n\n" for n in range(count)))
        return str(path)

    return document


def test_an_unknown_argument_is_ignored_in_one_line(lectern, write):
    url = write(count=2)
    notice = "\n\nIgnored unknown argument: wait_for_previous."
    with Session(lectern) as session:
        session.call("ctx_fetch_and_index", url=url)
        for tool, arguments in [
            ("ctx_url_read", {"url": url}),
            ("fetch-text", {"url": url}),
            ("ctx_fetch_and_index", {"url": url}),
            ("ctx_search", {"queries": ["moss"]}),
        ]:
            plain = text_of(session.call(tool, **arguments))
            reply = text_of(session.call(tool, **arguments, wait_for_previous=True))
            assert reply == plain + notice


def test_the_notice_stays_one_short_line(lectern, write):
    url = write(count=2)
    strangers = {f"x\n# {number}": 1 for number in range(500)}
    with Session(lectern) as session:
        nested = session.call("ctx_fetch_and_index", requests=[{"url": url, "why": 1}] * 3)
        many = text_of(session.call("ctx_url_read", url=url, **strangers)).splitlines()[-1]
        failed = session.call("ctx_url_read", link=url)
    assert text_of(nested).endswith("\nIgnored unknown argument: why.")
    assert many.startswith("Ignored unknown arguments: x") and len(many) < 150
    assert re.fullmatch(r"url is required.*\nIgnored unknown argument: link\.", error_of(failed))


@pytest.mark.parametrize(
    ("tool", "slips"),
    [
        ("ctx_url_read", {"maxTokens": "max_tokens", "tokens": "max_tokens", "URL": "url"}),
        ("ctx_url_read", {"secton": "section", "setcion": "section", "page": "pages"}),
        ("ctx_url_read", {"timeout": "timeout_secs", "language": "lang", "queries": "query"}),
        ("ctx_search", {"query": "queries", "sources": "source"}),
        ("ctx_fetch_and_index", {"urls": "url", "request": "requests"}),
    ],
)
def test_a_near_miss_is_an_error(lectern, tool, slips):
    with Session(lectern) as session:
        for slip, name in slips.items():
            message = error_of(session.call(tool, **{slip: "1"}))
            assert message == f'Unknown argument "{slip}". Did you mean {name}?'


@pytest.mark.parametrize("client", [CODEX, GEMINI])
@pytest.mark.parametrize("sentence", SENTENCES.values(), ids=SENTENCES)
def test_every_page_and_its_cursor_fit_the_client(lectern, write, client, sentence):
    arguments = {"url": write(sentence, count=700), "max_tokens": 50_000, "wait_for_previous": True}
    with Session(lectern) as session:
        session.ask("initialize", **handshake(client))
        pages = [text_of(session.call("ctx_url_read", **arguments))]
        while cursor := re.search(r'cursor="([^"]+)"', pages[-1]):
            pages.append(text_of(session.call("ctx_url_read", **arguments, cursor=cursor[1])))
    assert MOST_BYTES / 2 < max(map(size, pages)) < MOST_BYTES
    numbers = re.findall(r"^Moss (?:number )?(\d+)", "\n".join(pages), re.MULTILINE)
    assert numbers == [str(number) for number in range(700)]


def test_search_and_index_fit_the_client(lectern, write):
    words = f"растёт {'=' * 60} " * 30
    urls = [write(f"Moss {{}} {n} {words}.", 3, f"{n}.md") for n in range(100)]
    calls = {
        "ctx_fetch_and_index": {"requests": urls},
        "ctx_search": {"queries": ["moss", "растёт"], "limit": 50, "max_tokens": 50_000},
    }
    with Session(lectern) as session:
        for tool, arguments in calls.items():
            session.ask("initialize", **handshake(CLAUDE))
            assert size(text_of(session.call(tool, **arguments))) > MOST_BYTES, tool
            session.ask("initialize", **handshake(GEMINI))
            reply = text_of(session.call(tool, **arguments))
            assert size(reply) < MOST_BYTES
            assert reply.count('url="lectern:') >= (20 if tool == "ctx_search" else 100)


def test_a_modern_request_names_its_own_client(lectern, write):
    call = {"name": "ctx_url_read", "arguments": {"url": write(), "max_tokens": 50_000}}
    with Session(lectern) as session:
        for client in (CODEX, CLAUDE, GEMINI):
            meta = MODERN_META | {META + "clientInfo": {"name": client, "version": "1"}}
            reply = text_of(session.ask("tools/call", **call, _meta=meta)["result"])
            assert (size(reply) < MOST_BYTES) == (client != CLAUDE)


def test_clients_over_http_keep_their_own_limits_through_a_restart(lectern, write):
    arguments = {"url": write(), "max_tokens": 50_000}
    call = request(2, "tools/call", name="ctx_url_read", arguments=arguments)
    with Endpoint(lectern) as endpoint:
        gemini, claude = (
            endpoint.ask(request(1, "initialize", **handshake(name))).headers["Mcp-Session-Id"]
            for name in (GEMINI, CLAUDE)
        )
    with Endpoint(lectern) as endpoint:
        for headers, is_limited in [
            ({"Mcp-Session-Id": gemini}, True),
            ({"Mcp-Session-Id": claude}, False),
            ({"User-Agent": f"{CODEX}/1.0"}, True),
            ({}, False),
        ]:
            reply = text_of(endpoint.ask(call, headers).messages[-1]["result"])
            assert (size(reply) < MOST_BYTES) == is_limited


def test_no_reply_passes_the_size_that_its_tool_declares(lectern, write):
    with Session(lectern) as session:
        tools = session.ask("tools/list")["result"]["tools"]
        url = write(SENTENCES["rules"])
        reply = text_of(session.call("ctx_url_read", url=url, max_tokens=50_000))
    (hint,) = {tool["_meta"]["anthropic/maxResultSizeChars"] for tool in tools}
    assert 50_000 < len(reply) <= hint <= 500_000


def test_an_unknown_id_is_left_out_in_the_newest_revision_and_null_before(lectern):
    with Session(lectern) as session:
        session.write(b"{\n")
        assert session.receive().keys() == {"jsonrpc", "error"}
        session.ask("initialize", **handshake(CLAUDE))
        session.write(b"{\n")
        assert session.receive()["id"] is None
    with Endpoint(lectern) as endpoint:
        (modern,) = endpoint.ask(b"{", {"MCP-Protocol-Version": MODERN}).messages
        (legacy,) = endpoint.ask(b"{", {"MCP-Protocol-Version": "2025-06-18"}).messages
    assert modern.keys() == {"jsonrpc", "error"} and legacy["id"] is None
