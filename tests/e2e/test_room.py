"""The reading room over plain HTTP: who may come in, what may be changed, and links to words."""

import json
import re
import stat
from urllib.parse import quote, urlsplit

import pytest

from support import pdfs
from support.endpoint import Endpoint
from support.holdings import handle_of, put
from support.mcp import Session, eventually, request, text_of
from support.program import EXAMPLE
from support.room import Visitor, boxes_of, opened, words_of

TOKEN = "a-token-of-some-length"
ID = handle_of(EXAMPLE.read_bytes()).removeprefix("lectern:")
PAGES = ["/", "/graph", f"/d/{ID}", f"/d/{ID}/page/1", f"/bibtex?d={ID}", "/progress?job=1"]


@pytest.fixture
def visitor(lectern):
    """Signed in to a server that holds the example paper."""
    lectern.run("add", EXAMPLE)
    lectern.env["LECTERN_TOKEN"] = TOKEN
    with Endpoint(lectern) as endpoint:
        visitor = Visitor(endpoint.url)
        visitor.ask(f"/?token={TOKEN}")
        yield visitor


def path_of(content):
    return "/d/" + handle_of(content).removeprefix("lectern:")


def test_nothing_of_the_library_shows_without_the_token(visitor):
    stranger = Visitor(f"http://{visitor.host}")
    forged = visitor.headers["Cookie"].split("=")[0] + "=" + "0" * 64
    for path in PAGES:
        assert visitor.ask(path).status == 200
        for response in (stranger.ask(path), stranger.ask(path, Cookie=forged)):
            assert response.status == 401 and b"Shelf" not in response.body
    assert stranger.ask("/?token=wrong").status == 401
    assert stranger.ask("/remove", {"d": ID}).status == 401
    assert stranger.ask("/", Authorization=f"Bearer {TOKEN}").status == 200


def test_the_token_is_traded_for_a_cookie_that_opens_only_the_room(visitor):
    response = visitor.ask(f"/d/{ID}?quote=a+b&token={TOKEN}")
    assert (response.status, response.headers["Location"]) == (303, f"/d/{ID}?quote=a%20b")
    cookie = response.headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie and TOKEN not in cookie
    ping = json.dumps(request(1, "ping"))
    assert visitor.ask("/mcp", body=ping, **{"Content-Type": "application/json"}).status == 401


@pytest.mark.parametrize("onward", ["//press.example", "/\\press.example", "https://press.example"])
def test_signing_in_leads_to_no_other_site(visitor, onward):
    assert visitor.ask("/sign-in", {"token": TOKEN, "next": onward}).headers["Location"] == "/"


@pytest.mark.parametrize("origin", [None, "null", "https://press.example", "http://127.0.0.1:1"])
def test_a_change_from_elsewhere_is_refused(visitor, origin):
    for path in ("/remove", "/label", "/add"):
        assert visitor.ask(path, {"d": ID, "label": "x"}, Origin=origin).status == 403
    assert visitor.ask(f"/remove?d={ID}").status == 404
    assert "Finding a Book" in visitor.page("/")


def test_a_name_that_is_not_the_servers_is_refused(lectern):
    with Endpoint(lectern) as endpoint:
        assert Visitor(endpoint.url).ask("/").status == 200
        assert Visitor(endpoint.url).ask("/", Host="press.example").status == 403


def test_every_page_forbids_foreign_content(visitor):
    for path in [*PAGES, "/d/0000000000"]:
        policy = visitor.ask(path).headers["Content-Security-Policy"]
        assert "default-src 'none'; script-src 'self';" in policy


@pytest.mark.parametrize("path", ["/katex/../../../../etc/passwd", "/assets/%2e%2e/room.css"])
def test_only_the_rooms_own_files_are_served(visitor, path):
    assert visitor.ask(path).status in (401, 404)


def test_adding_has_the_rights_of_an_mcp_client(visitor, server, tmp_path):
    """The server was started before `server` was allowed."""
    server.on("/a.md", "# Moss")
    for source in (f"{server.origin}/a.md", put(tmp_path, "private.md", b"# Private")):
        outcome = json.loads(visitor.ask(f"/add?source={quote(str(source))}", body=b"").body)
        assert "LECTERN_ALLOW_" in outcome["troubles"][0]
    assert server.paths == []


def test_an_uploaded_library_cannot_name_files_of_the_server(visitor):
    entry = f"@article{{a, title={{A Record}}, file={{{EXAMPLE.with_name('sequel.pdf')}}}}}"
    visitor.ask("/add?name=mine.bib", body=entry.encode())
    assert "A Record" in visitor.page("/") and "Put Back" not in visitor.page("/")


def test_too_large_a_body_is_refused_unread(visitor):
    assert visitor.ask("/add?name=a.pdf", body=b"", **{"Content-Length": str(2**31)}).status == 413
    assert visitor.ask("/label", body=b"", **{"Content-Length": str(2**20)}).status == 413


def test_labels_are_put_on_and_taken_off(visitor):
    visitor.ask("/label", {"d": ID, "label": "Café & co"})
    assert "1 document" in visitor.page("/", label="Café & co")
    visitor.ask("/label", {"d": ID, "unlabel": "Café & co"})
    assert "0 documents" in visitor.page("/", label="Café & co")
    assert visitor.ask("/remove", {"d": [ID, "0" * 10]}).status == 404
    assert "1 document" in visitor.page("/")


def test_a_page_is_drawn_at_the_width_asked_for(visitor):
    response = visitor.ask(f"/d/{ID}/page/2?width=800")
    assert response.body[1:4] == b"PNG" and int.from_bytes(response.body[16:20], "big") == 800
    assert visitor.ask(f"/d/{ID}/page/3").status == 404
    assert visitor.ask(f"/d/{ID}/figure/0-0").status == 404


def test_a_quotation_is_marked_across_columns_and_pages(visitor):
    long = " ".join(pdfs.prose(seed) for seed in range(30))
    paper = pdfs.paper(sections=[("1 Introduction", [long]), *pdfs.SECTIONS[1:]], columns=2)
    visitor.ask("/add?name=long.pdf", body=paper)
    words = long.split()
    page = visitor.page(
        path_of(paper), quote=" ".join(words[600:605]), to=" ".join(words[1350:1355])
    )
    corners = {(number, left > 300) for number, left, *_ in boxes_of(page)}
    assert corners == {(1, True), (2, False), (2, True)}
    assert all(bottom < 730 for *_, bottom in boxes_of(page)), "the page number is not marked"


def test_a_book_comes_in_parts_and_a_quotation_opens_its_own(visitor):
    chapters = (f"# Chapter {n}\n\n{pdfs.prose(n, 700)} Ends with {n} owls.\n\n" for n in range(9))
    book = "".join(chapters).encode()
    visitor.ask("/add?name=book.md", body=book)
    assert "8 owls" not in visitor.page(path_of(book))
    assert "<mark>Ends with 8 owls</mark>" in visitor.page(path_of(book), quote="Ends with 8 owls")


def test_two_versions_show_their_differences(visitor):
    old, new = (pdfs.paper(abstract=f"We count {n} stones. {pdfs.ABSTRACT}") for n in (41, 48))
    for content in (old, new):
        visitor.ask("/add?name=moss.pdf", body=content)
    page = visitor.page(path_of(new), against=path_of(old)[3:])
    assert "<del>41</del> <ins>48</ins>" in page


@pytest.mark.parametrize(
    "arguments",
    [
        {"mode": "quotes", "query": "walking favours strategies"},
        {"mode": "facts"},
        {"mode": "verify", "query": "doubling the shelf adds just one look"},
    ],
)
def test_replies_link_to_their_words(lectern, visitor, arguments):
    with Session(lectern) as session:
        assert "/d/" not in text_of(session.call("ctx_url_read", url=f"lectern:{ID}", **arguments))
    lectern.env["LECTERN_READER_URL"] = "https://room.example/"
    with Session(lectern) as session:
        reply = text_of(session.call("ctx_url_read", url=f"lectern:{ID}", **arguments))
    links = re.findall(r"https://room\.example(/d/[^\s)>]+)", reply)
    assert links and all(len(link) < 140 for link in links)
    for page in map(visitor.page, links):
        assert "Exact." in words_of(page) and boxes_of(page)


def test_an_http_server_links_to_itself(lectern):
    lectern.run("add", EXAMPLE)
    arguments = {"url": f"lectern:{ID}", "mode": "facts"}
    with Endpoint(lectern) as endpoint:
        call = request(1, "tools/call", name="ctx_url_read", arguments=arguments)
        reply = text_of(endpoint.ask(call).messages[0]["result"])
        assert f"{endpoint.url.removesuffix('mcp')}d/{ID}?quote=" in reply


def test_open_keeps_its_token_off_the_command_line(lectern, tmp_path):
    opener = put(tmp_path, "xdg-open", b'#!/bin/sh\necho "$1" >"$0.part"; mv "$0.part" "$0.got"\n')
    opener.chmod(0o700)
    lectern.env["PATH"] = f"{tmp_path}:{lectern.env['PATH']}"
    with opened(lectern, EXAMPLE) as address:
        assert urlsplit(address).path == f"/d/{ID}"
        assert Visitor(address).ask("/").status == 401
        eventually(opener.with_suffix(".got").exists)
        private = tmp_path / opener.with_suffix(".got").read_text().strip()
        assert address in private.read_text()
        assert stat.S_IMODE(private.stat().st_mode) == 0o600
        with opened(lectern, "--no-browser") as second:
            assert urlsplit(second).port != urlsplit(address).port
            assert urlsplit(second).query != urlsplit(address).query
    assert not private.exists()
