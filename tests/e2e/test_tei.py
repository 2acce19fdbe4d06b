"""The TEI reader: the cases in tei/cases, broken input, and TEI checked against its PDF."""

import os

import pytest
from reportlab.pdfgen.canvas import Canvas

from support.program import ROOT, blocks, sections
from support.servers import Grobid

CASES = sorted((ROOT / "tei" / "cases").glob("*.tei.xml"))
METADATA = ("title", "year", "arxiv", "pages", "engine_version", "abstract", "keywords")


def fields(record, names):
    return [f"{name}={record[name]!r}" for name in names if record.get(name)]


def describe_block(block):
    text = block["text"].encode()
    yield " ".join([block["type"], *fields(block, ("label", "depth", "page", "last_page"))])
    yield from (f"  | {line}" for line in block["text"].replace("\t", " ⇥ ").split("\n"))
    for span in block["citations"] + block.get("spans", []):
        covered = text[span["start"] : span["end"]].decode()
        yield " ".join([f"  {covered!r}", *fields(span, ("type", "reference", "target"))])


def describe(document):
    """A document as a few lines that are easy to check by eye."""
    yield from fields(document, METADATA)
    for author in document["authors"]:
        yield " ".join(["author", *fields(author, author)])
    for depth, section in sections(document):
        yield " ".join(["#" * depth, *fields(section, ("number", "title", "role", "page"))])
        for block in section["blocks"]:
            yield from describe_block(block)
    for entry in document["references"]:
        entry["authors"] = [author["family"] for author in entry["authors"]]
        yield " ".join(["reference", *fields(entry, entry)])


def tei(body, prologue=""):
    return (
        f'<?xml version="1.0"?>{prologue}<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>'
        "<fileDesc><titleStmt><title>Tides</title></titleStmt></fileDesc></teiHeader>"
        f"<text><body>{body}</body></text></TEI>"
    ).encode()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name.split(".")[0])
def test_case(lectern, case):
    found = "".join(f"{line}\n" for line in describe(lectern.export(case, "--no-store")))
    expected = case.with_name(case.name.replace(".tei.xml", ".txt"))
    if os.environ.get("LECTERN_UPDATE_CASES"):
        expected.write_text(found, encoding="utf-8")
    assert found == expected.read_text(encoding="utf-8")


def test_broken_xml_gives_one_clear_message(lectern, tmp_path):
    path = tmp_path / "cut.tei.xml"
    path.write_bytes(tei("<div><p>Tides rise.</p></div>")[:-20])
    message = lectern.error("export", path, "--no-store")
    assert "broken at line 1" in message
    assert len(message.splitlines()) == 1


def test_an_external_entity_is_not_loaded(lectern, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("private")
    path = tmp_path / "entity.tei.xml"
    prologue = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{other.as_uri()}"><!ENTITY y "sea">]>'
    path.write_bytes(tei("<div><p>The &y; &x;</p></div>", prologue))
    assert [block["text"] for block in blocks(lectern.export(path))] == ["The sea \ufffd"]


PAGES = [
    [
        "Tides",
        "1 Introduction",
        "Harbour tides are hard to foretell, as Table 1 makes plain.",
        "The pilots have kept a ledger of every reading",
        "1 Heights are in metres throughout.",
    ],
    [
        "since the year that the north quay was built.",
        "2 Results",
        "We compare the spring tides with the neap tides.",
        "2.1 Spring tides",
        "They are highest near the equinox in most years.",
        "Table 1: Heights of the water above the datum.",
    ],
]


@pytest.fixture
def repaired(lectern, tmp_path):
    """A paper whose TEI has no coordinates and lacks the heading of section 2."""
    canvas = Canvas(str(tmp_path / "paper.pdf"))
    for page in PAGES:
        for row, line in enumerate(page):
            canvas.drawString(72, 750 - 24 * row, line)
        canvas.showPage()
    canvas.save()
    first, second = PAGES
    body = (
        f'<div><head n="1">Introduction</head><p>{first[2]}</p><p>{first[3]} {second[0]}</p>'
        f'<p>{second[2]}</p></div><div><head n="2.1">Spring tides</head><p>{second[4]}</p></div>'
        f'<figure type="table"><figDesc>{second[5]}</figDesc></figure>'
        f'<note place="foot" n="1">{first[4][2:]}</note>'
    )
    with Grobid() as grobid:
        grobid.answer(tei(body))
        lectern.env["GROBID_URL"] = grobid.url("")
        return lectern.export(tmp_path / "paper.pdf", "--engine", "grobid")


def test_the_pdf_gives_pages(repaired):
    assert repaired["pages"] == 2
    pages = [(block["page"], block.get("last_page")) for block in blocks(repaired)]
    assert pages == [(1, None), (1, 2), (1, None), (2, None), (2, None), (2, None)]


def test_the_pdf_names_a_missing_parent_and_places_floats(repaired):
    found = [
        (depth, section["title"], section["page"], [b["text"][:7] for b in section["blocks"]])
        for depth, section in sections(repaired)
    ]
    assert found == [
        (1, "Introduction", 1, ["Harbour", "The pil", "Heights"]),
        (1, "Results", 2, ["We comp"]),
        (2, "Spring tides", 2, ["They ar", "Table 1"]),
    ]
