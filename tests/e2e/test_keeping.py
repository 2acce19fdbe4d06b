"""Nothing is lost under the default settings: not to the clean-up, nor to a server's bad day."""

import hashlib
import itertools
import json

import pytest

from support import pdfs
from support.holdings import assert_sound, put, sql
from support.mcp import Session, text_of
from support.program import ROOT
from support.servers import Reply

DAY_MS = 24 * 60 * 60 * 1000
HTML = {"Content-Type": "text/html"}


def article(title, text=None):
    text = text or f"{pdfs.prose(title)}</p><p>Bryophytes: {pdfs.prose(title * 2)}"
    return f"<html><title>{title}</title><body><article><p>{text}</p></article></body></html>"


def listed(lectern):
    lines = lectern.run("list", "--format=json").stdout.splitlines()
    return {line["title"]: line for line in map(json.loads, lines)}


def pass_days(lectern, days):
    sql(lectern, "UPDATE documents SET used_at = used_at - ?", days * DAY_MS)
    sql(lectern, "UPDATE sources SET checked_at = checked_at - ?", days * DAY_MS)
    sql(lectern, "UPDATE grobid_answers SET stored_at = stored_at - ?", days * DAY_MS)
    sql(lectern, "UPDATE last_cleanup SET ran_at = ran_at - ?", days * DAY_MS)


def clean_up(lectern, count=itertools.count()):  # noqa: B008
    """Any write starts it."""
    lectern.read("-", stdin=f"# Piped\n\nNumber {next(count)}.\n".encode())


@pytest.mark.store
def test_the_clean_up_takes_only_pages_that_were_read_in_passing(lectern, server, tmp_path):
    def url(title, *later):
        return server.on(f"/{title}", article(title), *later)

    lectern.run("add", url("Added"), url("Changing", article("Changed")))
    with Session(lectern) as session:
        session.call("ctx_fetch_and_index", url=url("Labelled"), source="moss")
        session.call("ctx_fetch_and_index", url=url("Indexed"))
    lectern.read(server.url("/Changing"), "--force")
    lectern.read(server.on("/flat.pdf", pdfs.plain()))
    lectern.read(server.on("/paper.pdf", pdfs.paper()))
    lectern.read(put(tmp_path, "local.md", b"# Local\n\nOn disk.\n"))
    for title in ["Read", "Reread"]:
        lectern.read(url(title))
    lectern.read(server.on("/hit", article("Hit", "Liverworts " + pdfs.prose(7))))
    sql(lectern, "INSERT INTO grobid_answers SELECT 'orphan', '', ran_at, x'00' FROM last_cleanup")

    def stored():
        return {title for (title,) in sql(lectern, "SELECT title FROM parses")} - {"Piped"}

    everything = stored()
    pass_days(lectern, 13)
    lectern.read(server.url("/Reread"))
    assert "**Hit**" in lectern.run("search", "liverworts").stdout
    clean_up(lectern)
    assert stored() == everything
    assert sql(lectern, "SELECT sha256 FROM grobid_answers") == [("orphan",)]

    pass_days(lectern, 2)
    clean_up(lectern)
    assert everything - stored() == {"Read", "Indexed", "Changing"}
    assert sql(lectern, "SELECT sha256 FROM grobid_answers") == []

    pass_days(lectern, 400)
    clean_up(lectern)
    assert everything - stored() == {"Read", "Indexed", "Changing", "Reread", "Hit"}
    assert_sound(lectern)


@pytest.mark.store
def test_a_pdf_outlives_whatever_takes_its_address(lectern, server):
    url = server.on("/report", pdfs.plain(), article("Elsewhere"))
    handle = lectern.export(url)["handle"]
    lectern.read(url, "--force")
    pass_days(lectern, 30)
    clean_up(lectern)
    assert lectern.export(handle)["pages"] == 2


FORM = '<form><label>Name <input name=u></label><input type="password"><button>Go</button></form>'
STAND_INS = {
    "form": (f"<title>Library</title><body><p>Welcome back. Who are you?{FORM}", "sign-in"),
    "wordy form": (
        f"<title>Portal</title><body>{FORM}<p>{'Use of these services is monitored. ' * 150}",
        "sign-in",
    ),
    "provider": (article("Sign in - Example University", "Choose your institution."), "sign-in"),
    "german": (article("Anmelden | Hochschule", "Bitte wählen Sie Ihre Einrichtung."), "sign-in"),
    "paywall": (article("Mosses", "Subscribe to continue reading this story. " * 12), "sign-in"),
    "soft 404": (article("404 Not Found", "We looked high and low. " * 20), "error page"),
    "maintenance": (article("Example", "We are down for maintenance. " * 15), "error page"),
    "json": ('{"error": {"code": 17, "message": "Quota used up"}}', "error page"),
    "near-empty": (article("Mosses", "Hello."), "nearly empty"),
    "challenge": ("<title>Just a moment...</title><body>Checking", "bot challenge"),
    "shell": ('<html><body><div id="app"></div><script src="a.js"></script>', "JavaScript"),
    "empty": ("", "is empty"),
}


@pytest.mark.parametrize("kind", STAND_INS)
def test_a_stand_in_does_not_replace_the_stored_page(lectern, server, kind):
    body, said = STAND_INS[kind]
    url = server.on("/moss", article("Mosses"), Reply(body, headers=HTML))
    lectern.run("add", url, "--source=plants")
    pass_days(lectern, 2)
    for flags in [(), ("--force",)]:
        reply = lectern.read(url, *flags)
        assert "Bryophytes" in reply and "Warning: This is the copy stored on" in reply
        assert said in reply
    assert said in lectern.run("add", url, "--ttl=0").stderr
    assert {title: line["labels"] for title, line in listed(lectern).items()} == {
        "Mosses": ["plants"]
    }
    assert "Mosses" in lectern.run("search", "bryophytes", "--source=plants").stdout

    server.on("/moss", article("Mosses, revised"))
    assert "Warning" not in lectern.read(url)
    assert listed(lectern)["Mosses, revised"]["labels"] == ["plants"]


def test_a_sign_in_page_that_is_itself_stored_replaces_no_other(lectern, server):
    form = Reply(STAND_INS["form"][0], headers=HTML)
    lectern.read(server.on("/login", form))
    url = server.on("/moss", article("Mosses"), form)
    lectern.read(url)
    assert "Bryophytes" in lectern.read(url, "--force")


@pytest.mark.parametrize(
    "old, new",
    [
        (article("Mosses"), article("Mosses").replace("<body>", "<body>" + FORM)),
        (article("Mosses"), article("500 mosses", "500 people came. " + pdfs.prose(3))),
        (article("Status", "All is well."), article("Status", "Rain today.")),
        (article("Service unavailable", "Try again later. " * 30), article("Moss", "Grows.")),
        (json.dumps({"items": [pdfs.prose(1)] * 3}), '{"items": []}'),
    ],
    ids=["a login box is added", "rewritten", "always short", "was an error", "emptied list"],
)
def test_a_real_change_replaces_it(lectern, server, old, new):
    url = server.on("/page", old, new)
    first = lectern.export(url)["handle"]
    done = lectern.run("export", url, "--force", "--format=json")
    assert json.loads(done.stdout)["handle"] != first and done.stderr == ""


def until_hang_up(body, content_type):
    """A reply with an ETag and no length, which a conditional request would find unchanged."""
    head = f'HTTP/1.1 200 OK\r\nContent-Type: {content_type}\r\nETag: "1"\r\n\r\n'

    def reply(request):
        if request.headers["If-None-Match"]:
            return Reply(status=304)
        return Reply(status=None, raw=lambda: [head.encode(), body.encode()], then="close")

    return reply


WHOLE = {
    "text/html": article("Mosses", pdfs.prose(1) + " Finis."),
    "text/plain": pdfs.prose(1) + " Finis.\n",
    "text/markdown": f"# Mosses\n\n```\n{'count(stones);' * 20}\n{'x = 1' * 40}\n```\n\nFinis.\n",
}


@pytest.mark.parametrize("content_type", WHOLE)
def test_a_body_that_was_cut_short_says_so_and_is_fetched_again(lectern, server, content_type):
    whole = WHOLE[content_type]
    cut = whole[: whole.rindex("\nx") + 1] if "```" in whole else whole[:300].rstrip(". ")
    url = server.on("/moss", until_hang_up(cut, content_type))
    export = lectern.export(url)
    assert "cut short" in " ".join(export["warnings"])
    assert "cut short" in lectern.read(export["handle"])

    server.on("/moss", until_hang_up(whole, content_type))
    reply = lectern.read(url)
    assert "Finis." in reply and "Warning" not in reply

    server.on("/moss", until_hang_up(cut, content_type))
    reply = lectern.read(url, "--force")
    assert "Finis." in reply and "The new download was cut short" in reply


def test_a_cut_that_does_not_show_is_not_kept_by_its_etag(lectern, server):
    url = server.on("/log", until_hang_up("One.\n", "text/plain"))
    lectern.read(url)
    server.on("/log", until_hang_up("One.\nTwo.\n", "text/plain"))
    pass_days(lectern, 2)
    assert "Two." in lectern.read(url)


def test_a_chunked_body_has_a_confirmed_end(lectern, server):
    raw = b'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nETag: "1"\r\n\r\n'
    raw += b"4\r\nMoss\r\n0\r\n\r\n"
    url = server.on("/word", Reply(status=None, raw=lambda: [raw]), Reply(status=304))
    assert "Warning" not in lectern.read(url)
    pass_days(lectern, 2)
    assert "Moss" in lectern.read(url)
    assert server.requests[-1].headers["If-None-Match"] == '"1"'


@pytest.mark.store
def test_what_was_resolved_online_outlasts_a_new_parse(lectern, server):
    paper = ROOT / "examples" / "paper.pdf"
    lectern.env["LECTERN_MIRRORS"] = ",".join(
        f"https://api.{name}.org={server.origin}" for name in ("semanticscholar", "crossref")
    )
    export = lectern.export(paper)
    entry = export["references"][0]
    found = {"title": [entry["title"]], "author": entry["authors"], "DOI": "10.5555/found"}
    server.on("/works", json.dumps({"status": "ok", "message": {"items": [found]}}))
    lectern.read(paper, "--mode=references", "--online")
    server.stop()

    def assert_known():
        assert export["title"] in lectern.read("10.5555/found", "--mode=cited_by")
        assert "10.5555/found" in lectern.read(paper, "--mode=references")

    lectern.read(paper, "--force")
    assert_known()
    lectern.run("reparse", "--force")
    assert_known()
    # As an earlier parser might have left it: numbered otherwise, and with other words.
    sql(lectern, "UPDATE parses SET parser_version = 0")
    sql(lectern, "UPDATE refs SET position = position + 100, raw = ''")
    sql(lectern, "UPDATE resolved_refs SET position = position + 100")
    lectern.run("reparse")
    assert_known()


def twins():
    """Two notes whose digests start with the same ten digits."""
    return [(ROOT / "tests" / "fixtures" / f"same-handle-{n}.md").read_bytes() for n in "ab"]


@pytest.mark.store
def test_two_files_never_share_a_handle(lectern, tmp_path):
    digests = [hashlib.sha256(content).hexdigest() for content in twins()]
    short = "lectern:" + digests[0][:10]
    assert digests[1].startswith(digests[0][:10])
    for number, content in enumerate(twins()):
        lectern.run("add", put(tmp_path, f"{number}.md", content))
    handles = [line["handle"] for line in listed(lectern).values()]
    for handle, digest, content in zip(handles, digests, twins(), strict=True):
        assert len(handle) > len(short) and f"lectern:{digest}".startswith(handle)
        assert content.decode().strip() in lectern.read(handle)
    with Session(lectern) as session:
        shown = text_of(session.call("ctx_search", scope="papers"))
    assert all(f'url="{handle}"' in shown for handle in handles)

    for command in [("read",), ("remove",), ("search", "words", "--source")]:
        message = lectern.error(*command, short, status=2)
        assert all(handle in message for handle in handles)
    lectern.run("remove", handles[1])
    assert [line["handle"] for line in listed(lectern).values()] == [short]
    assert twins()[0].decode().strip() in lectern.read(handles[0])
