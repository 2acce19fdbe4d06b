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


def parsed(lectern, text):
    flags = ("--engine", "layout", "--format", "json")
    output = lectern.run("parse-references", "-", *flags, stdin=text.encode()).stdout
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize("indent", ["", "    "])
def test_an_entry_may_wrap_over_lines(lectern, indent):
    text = (
        "[1] A. Reed. Counting snails. Slow\n{0}Biology, 5(1):10-16, 1962.\n"
        "[2] B. Fern. Weigh-\n{0}ing slugs. Slow Biology, 2:1-9, 1970.\n"
    )
    found = [(entry["title"], entry["venue"]) for entry in parsed(lectern, text.format(indent))]
    assert found == [("Counting snails", "Slow Biology"), ("Weighing slugs", "Slow Biology")]


@pytest.mark.parametrize(
    ("second", "families"),
    [
        ("———. 2003. Weighing slugs. Slow Biology 6: 1-9.", ["Reed", "Fern"]),
        ("——, and C. Heath, 2003: Weighing slugs. Slow Biology, 6, 1-9.", ["Reed", "Heath"]),
        (
            "——, ——, and C. Heath, 2003: Weighing slugs. Slow Biology, 6, 1-9.",
            ["Reed", "Fern", "Heath"],
        ),
    ],
)
def test_a_dash_stands_for_earlier_authors(lectern, second, families):
    first = "Reed, T., and B. Fern. 2001. Counting snails. Slow Biology 4: 11-19."
    entry = parsed(lectern, f"{first}\n{second}\n")[1]
    assert ([a["family"] for a in entry["authors"]], entry["title"]) == (families, "Weighing slugs")


@pytest.mark.parametrize(
    ("raw", "fields"),
    [
        (
            "Листов И. И. Мох в парках // Вестник мхов. – 2015. – Т. 12, № 3. – С. 45–67.",
            {"venue": "Вестник мхов", "volume": "12", "issue": "3", "year": 2015},
        ),
        (
            "Рамкина А. Б. Счёт по рамке. СПб.: Стена, 2008. 215 с.",
            {"title": "Счёт по рамке", "publisher": "Стена", "venue": None},
        ),
        (
            "张示例, 李样本. 园墙上的苔藓[J]. 苔藓学报, 2015, 12(3): 45-67.",
            {"title": "园墙上的苔藓", "venue": "苔藓学报", "volume": "12", "issue": "3"},
        ),
        ("张示例. 苔藓志[M]. 北京: 石墙出版社, 2008.", {"type": "book", "publisher": "石墙出版社"}),
        (
            "Office of Walls and Fences. (2018). Counting stones. Slow Biology, 3, 1-9.",
            {"title": "Counting stones"},
        ),
    ],
)
def test_standard_forms_and_organisations(lectern, raw, fields):
    [entry] = parsed(lectern, raw)
    assert {name: entry.get(name) for name in fields} == fields
