"""The GROBID client, against a stand-in, and against a live server if one is named."""

import os
import time

import pytest

from support.mcp import Session, error_of, text_of
from support.program import EXAMPLE, blocks, sections
from support.servers import FULL_TEXT, HANG_UP, STALL, TEI, Grobid, Reply, redirect

LIVE_URL = os.environ.get("LECTERN_TEST_GROBID_URL")
BUSY = Reply(status=503, headers={"Retry-After": 1})


def engine(lectern, *options):
    return lectern.export(EXAMPLE, *options)["engine"]


def forced_error(lectern):
    return lectern.error("read", EXAMPLE, "--engine", "grobid")


@pytest.fixture
def spare(lectern, grobid):
    """A second server, listed after the first."""
    with Grobid() as running:
        lectern.env["GROBID_URL"] = f"{grobid.origin},{running.origin}"
        yield running


def test_the_request_has_the_pdf_and_every_option(lectern, grobid):
    assert engine(lectern, "--engine", "grobid") == "grobid"
    (upload,) = grobid.uploads
    form = upload.form()
    assert form["input"] == [EXAMPLE.read_bytes()]
    for name in ("consolidateHeader", "consolidateCitations", "consolidateFunders"):
        assert form[name] == [b"0"]
    assert form["includeRawCitations"] == [b"1"]
    assert {b"head", b"p", b"figure", b"formula", b"biblStruct"} <= set(form["teiCoordinates"])


@pytest.mark.parametrize("route", ["", "/", FULL_TEXT])
def test_grobid_url_may_be_a_base_or_the_route(lectern, grobid, route):
    lectern.env["GROBID_URL"] = grobid.url(route)
    assert engine(lectern) == "grobid"


def test_a_second_read_asks_nothing(lectern, grobid):
    first = lectern.read(EXAMPLE)
    assert grobid.paths == ["/api/isalive", "/api/version", FULL_TEXT]
    assert lectern.read(EXAMPLE) == first
    assert len(grobid.requests) == 3


@pytest.mark.parametrize(
    "health",
    [Reply(status=404), Reply(status=401), Reply(), "<h1>My app</h1>", Reply("true", 404)],
    ids=["no route", "login", "empty", "a page", "true with an error"],
)
def test_only_a_server_that_answers_true_is_sent_anything(lectern, grobid, health):
    grobid.on("/api/isalive", health)
    assert engine(lectern) == "layout"
    assert 'does not answer "true" at /api/isalive' in forced_error(lectern)
    assert f"down: {grobid.origin} is sent nothing" in lectern.run("doctor").stdout
    lectern.run("add", EXAMPLE, "--force")
    assert set(grobid.paths) == {"/api/isalive"}


@pytest.mark.parametrize("failure", [Reply(status=500), BUSY, HANG_UP], ids=["500", "503", "lost"])
def test_a_second_try_does_not_go_to_a_stranger(lectern, grobid, spare, failure):
    spare.on("/api/isalive", Reply(status=404))
    grobid.answer(failure, TEI)
    engine(lectern)
    assert grobid.uploads and set(spare.paths) == {"/api/isalive"}


@pytest.mark.parametrize("route", ["/api/isalive", FULL_TEXT])
def test_no_other_server_stands_in_by_a_redirect(lectern, grobid, route):
    with Grobid() as other:
        lectern.env["LECTERN_ALLOW_HOSTS"] = other.host
        grobid.on(route, redirect(other.url(route), 307))
        assert engine(lectern) == "layout"
        assert other.requests == []


def test_a_program_that_takes_over_the_port_is_sent_nothing(lectern, grobid):
    lectern.env["LECTERN_ALLOW_DIRS"] = str(EXAMPLE.parent)
    with Session(lectern) as session:
        text_of(session.call("ctx_url_read", url=str(EXAMPLE), engine="grobid"))
        grobid.on("/api/isalive", Reply(status=404))
        time.sleep(2.1)  # for as long as an answer vouches for a server
        again = session.call("ctx_url_read", url=str(EXAMPLE), engine="grobid", force=True)
    assert "is sent nothing" in error_of(again) and len(grobid.uploads) == 1


@pytest.mark.parametrize(
    ("reply", "words", "uploads"),
    [
        (Reply(status=204), "nothing to extract", 1),
        (Reply(), "empty answer", 1),
        (Reply("no input", 400), "HTTP 400", 1),
        (Reply(status=404), "check GROBID_URL", 1),
        (Reply("[BAD_INPUT_DATA] x", 500), "cannot read this PDF", 1),
        (Reply('{"description": "[BAD_INPUT_DATA] x", "code": 409}', 409), "cannot read", 1),
        (Reply("[NO_BLOCKS] x", 500), "OCR", 1),
        (Reply("[TOO_MANY_BLOCKS] x", 500), "too long", 1),
        (Reply("[TOO_MANY_TOKENS] x", 500), "too long", 1),
        (Reply("[TIMEOUT] x", 500), "ran out of time", 1),
        (Reply("[PDFALTO_CONVERSION_FAILURE] x", 500), "failed to convert", 2),
        (Reply("[GENERAL] x", 500), "HTTP 500, GENERAL", 2),
        (Reply(status=500), "HTTP 500", 2),
        (Reply(TEI[:300]), "XML", 1),
        (HANG_UP, "stopped answering", 2),  # libcurl tries a fresh connection after a reused one
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_failure_is_explained(lectern, grobid, reply, words, uploads):
    grobid.answer(reply)
    assert words in forced_error(lectern)
    assert len(grobid.uploads) == uploads
    assert engine(lectern) == "layout"


@pytest.mark.parametrize(
    ("reply", "words"), [(Reply(status=500), "HTTP 500"), (Reply(TEI[:300]), "XML")]
)
def test_the_reply_says_why_it_fell_back(lectern, grobid, reply, words):
    grobid.answer(reply)
    assert words in lectern.read(EXAMPLE)


def test_a_server_side_fault_gets_one_more_try(lectern, grobid):
    grobid.answer(Reply("[TAGGING_ERROR] x", 500), TEI)
    assert engine(lectern) == "grobid"
    assert len(grobid.uploads) == 2


def test_a_refused_file_is_sent_again_only_by_force(lectern, grobid):
    grobid.answer(Reply("[BAD_INPUT_DATA] x", 500), TEI)
    lectern.read(EXAMPLE)
    lectern.read(EXAMPLE)
    assert len(grobid.uploads) == 1
    lectern.read(EXAMPLE, "--force")
    assert engine(lectern) == "grobid"


def test_a_busy_server_is_asked_again(lectern, grobid):
    grobid.answer(Reply(status=503), TEI)
    assert engine(lectern) == "grobid"


def test_a_server_that_stays_busy_is_given_up(lectern, grobid):
    grobid.answer(BUSY)
    assert "stayed busy" in forced_error(lectern)
    assert len(grobid.uploads) == 6


@pytest.mark.parametrize(
    ("health", "words"), [(Reply("false", 503), "is not ready"), (STALL, "does not answer")]
)
def test_an_unhealthy_server_gets_no_pdf(lectern, grobid, health, words):
    grobid.on("/api/isalive", health)
    assert words in forced_error(lectern)
    assert grobid.paths == ["/api/isalive"]


def test_a_server_that_is_down(lectern, grobid):
    grobid.stop()
    lectern.env["GROBID_URL"] = f"http://ada:sesame@{grobid.host}"
    assert f"GROBID at {grobid.origin} is not reachable" in forced_error(lectern)
    assert engine(lectern) == "layout"


def test_a_server_that_dies_on_a_reused_connection(lectern, grobid):
    grobid.answer(lambda _: grobid.stop() or HANG_UP)
    assert "stopped answering" in forced_error(lectern)


def test_forcing_grobid_when_it_is_off(lectern):
    assert "GROBID_URL" in forced_error(lectern)


def test_the_next_server_stands_in_for_one_that_is_down(lectern, grobid, spare):
    grobid.stop()
    assert engine(lectern) == "grobid"
    assert len(spare.uploads) == 1


@pytest.mark.parametrize("trouble", [BUSY, HANG_UP], ids=["busy", "crashed"])
def test_the_next_server_takes_over_an_upload(lectern, grobid, spare, trouble):
    asked = []

    def trouble_at_the_first(request):
        asked.append(request.headers["Host"])
        return trouble if asked[-1] == asked[0] else TEI

    grobid.answer(trouble_at_the_first)
    spare.answer(trouble_at_the_first)
    assert engine(lectern) == "grobid"
    assert set(asked) == {grobid.host, spare.host}


@pytest.mark.skipif(not LIVE_URL, reason="LECTERN_TEST_GROBID_URL is not set")
def test_a_live_server(lectern):
    lectern.env["GROBID_URL"] = LIVE_URL
    document = lectern.export(EXAMPLE, "--engine", "grobid")
    assert document["engine"] == "grobid"
    assert document["title"] and document["abstract"]
    assert "Introduction" in [section["title"] for _, section in sections(document)]
    assert document["references"] and all(entry["raw"] for entry in document["references"])
    assert any(block.get("citations") for block in blocks(document))
