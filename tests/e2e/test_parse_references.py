"""lectern parse-references, with the built-in parser and with a stand-in for GROBID."""

import json
from urllib.parse import parse_qs
from xml.sax.saxutils import escape

import pytest

from support.servers import Reply

ROUTE = "/api/processCitationList"
ENTRY = "Moss, A., & Reed, B. (2019). Do snails sleep? Slow Biology, 12(3), 45-67."


def parse(lectern, text, *options):
    done = lectern.run("parse-references", "-", "--format", "json", *options, stdin=text.encode())
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr


def echo_as_titles(request):
    entries = "".join(
        f"<biblStruct><analytic><title>{escape(entry)}</title></analytic></biblStruct>"
        for entry in parse_qs(request.body.decode())["citations"]
    )
    return f"<TEI><text><back><div><listBibl>{entries}</listBibl></div></back></text></TEI>"


def test_a_list_from_another_system_is_read_without_a_library(lectern):
    found, messages = parse(lectern, f"\ufeff[1] {ENTRY}\r\n\r\n \r\n2. {ENTRY}\r{ENTRY}")
    assert [reference["label"] for reference in found] == ["1", "2", None]
    assert {reference["raw"] for reference in found} == {ENTRY}
    assert found[0]["authors"][1] == {"given": "B.", "family": "Reed"}
    assert (found[0]["title"], found[0]["year"]) == ("Do snails sleep?", 2019)
    assert messages == ""
    assert not lectern.home.exists()


def test_the_default_is_readable_text(lectern, tmp_path):
    path = tmp_path / "list.txt"
    path.write_text(f"[7] {ENTRY}\x1b\n")
    output = lectern.run("parse-references", path).stdout
    assert output.startswith(f"[7] {ENTRY}")
    assert "\n  authors    Moss, A.; Reed, B.\n  title      Do snails sleep?\n" in output
    assert "\x1b" not in output


@pytest.mark.parametrize(
    ("content", "words"), [(b"%PDF-1.7", "is a PDF"), (b"PK\x03\x04\0\0\x08 zipped", "not text")]
)
def test_what_is_no_list_is_refused(lectern, content, words):
    assert words in lectern.error("parse-references", "-", stdin=content)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_list_may_be_saved_on_windows(lectern, encoding):
    saved = "A. Müller. Do snails sleep? Garden Letters, 3:1-9, 2011.\r\n".encode(encoding)
    assert "authors    Müller, A.\n" in lectern.run("parse-references", "-", stdin=saved).stdout


def test_an_empty_list_says_so(lectern):
    found, messages = parse(lectern, "\n\n")
    assert found == [] and "no references" in messages


def test_flat_is_no_engine_for_references(lectern):
    assert "layout" in lectern.error("parse-references", "-", "--engine", "flat", status=2)


def test_grobid_gets_batches_without_consolidation(lectern, grobid):
    grobid.on(ROUTE, echo_as_titles)
    entries = [f"Snails & slugs + café {number}" for number in range(150)]
    found, _ = parse(lectern, "\n\n".join(entries))
    assert [reference["title"] for reference in found] == entries
    assert {reference["engine"] for reference in found} == {"grobid"}
    forms = [parse_qs(sent.body.decode()) for sent in grobid.requests if sent.path == ROUTE]
    assert [len(form["citations"]) for form in forms] == [100, 50]
    assert all(form["consolidateCitations"] == ["0"] for form in forms)


@pytest.mark.parametrize("reply", [Reply(status=500), Reply(status=204), "<TEI", "<TEI/>"])
def test_a_failing_grobid_gives_way_unless_it_is_forced(lectern, grobid, reply):
    grobid.on(ROUTE, reply)
    (found,), messages = parse(lectern, ENTRY)
    assert (found["engine"], found["venue"]) == ("layout", "Slow Biology")
    assert "GROBID" in messages and "built-in parser" in messages and "PDF" not in messages
    forced = lectern.error("parse-references", "-", "--engine", "grobid", stdin=ENTRY.encode())
    assert "--engine layout" in forced


def test_the_layout_engine_asks_nothing_of_grobid(lectern, grobid):
    parse(lectern, ENTRY, "--engine", "layout")
    assert grobid.requests == []
