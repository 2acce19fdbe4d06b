"""The TEI reader: the cases in tei/cases, and broken input."""

import os

import pytest

from support.program import ROOT, blocks, sections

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


def test_broken_xml_loses_no_text_and_gives_one_clear_warning(lectern):
    body = "<div><p>Tides <hi>rise</p><p>if p < 0.05 &amp; R&D say so at the caf&eacute;.</p></div>"
    document = lectern.export("-", stdin=tei(body)[:-20])
    assert "if p < 0.05 & R&D say so at the café." in " ".join(b["text"] for b in blocks(document))
    (warning,) = document["warnings"]
    assert "broken at line 1" in warning


def test_an_external_entity_is_not_loaded(lectern, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("private")
    path = tmp_path / "entity.tei.xml"
    prologue = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{other.as_uri()}"><!ENTITY y "sea">]>'
    path.write_bytes(tei("<div><p>The &y; &x;</p></div>", prologue))
    assert [block["text"] for block in blocks(lectern.export(path))] == ["The sea \ufffd"]


def test_a_margin_note_is_no_prose_of_the_last_section(lectern):
    body = '<div><head n="1">Ebb</head><p>They turn.</p></div>'
    body += '<note place="margin">See the almanac</note>'
    found = blocks(lectern.export("-", stdin=tei(body)))
    assert [(b["type"], b["text"]) for b in found] == [
        ("paragraph", "They turn."),
        ("footnote", "See the almanac"),
    ]
