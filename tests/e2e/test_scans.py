"""Pages with no text of their own are read by the real Tesseract, or by a stand-in that fails."""

import os
import shutil

import pytest

from support import pdfs
from support.mcp import Session, eventually, text_of
from support.program import blocks, sections

SECTIONS = [
    (title, [pdfs.prose(i, 4)])
    for i, title in enumerate(("1 Introduction", "2 Method", "2.1 Sites", "3 Results"))
]
SECTIONS[0][1][0] += " Moss was counted before [2]."


@pytest.fixture
def note(tmp_path):
    """A scan of two pages with a line each."""
    lines = ("The first page tells of moss.", "The second page tells of lichen.")
    return pdfs.scanned(pdfs.placed(*([pdfs.Text(line, size=14)] for line in lines)), tmp_path)


@pytest.fixture
def stand_in(lectern, tmp_path):
    """Puts a shell script on the PATH as Tesseract; with no script, there is none."""

    def install(body):
        folder = tmp_path / "bin"
        folder.mkdir()
        lectern.env["PATH"] = str(folder)
        if body:
            (folder / "tesseract").write_text(f"#!/bin/sh\nPATH={os.environ['PATH']}\n{body}\n")
            (folder / "tesseract").chmod(0o755)

    return install


def test_a_scanned_paper_has_its_structure_and_says_that_it_is_ocr(lectern, tmp_path):
    document = lectern.export(pdfs.scanned(pdfs.paper(sections=SECTIONS), tmp_path))
    assert (document["kind"], document["title"]) == ("paper", "A Study of Moss on Stones")
    found = [(depth, section["title"]) for depth, section in sections(document) if section["title"]]
    assert found == [(1, "Introduction"), (1, "Method"), (2, "Sites"), (1, "Results")]
    assert [c["reference"] for block in blocks(document) for c in block["citations"]] == ["b1"]
    assert document["ocr_pages"] == [1]
    assert any("from OCR" in warning for warning in document["warnings"])


def test_without_tesseract_the_reply_says_how_to_get_it(lectern, note, stand_in, tmp_path):
    stand_in(None)
    assert "apt install tesseract-ocr" in lectern.read(note)
    lectern.read(note, "--section", "Page 1", "--image", tmp_path / "page.png")
    assert (tmp_path / "page.png").read_bytes().startswith(b"\x89PNG")
    lectern.env["PATH"] = os.environ["PATH"]
    assert "tells of lichen" in lectern.read(note)


def test_ocr_can_be_turned_off(lectern, note):
    lectern.env["LECTERN_OCR_LANGUAGES"] = ""
    assert "OCR is off" in lectern.read(note)


def test_a_language_that_is_not_installed_is_named(lectern, note):
    lectern.env["LECTERN_OCR_LANGUAGES"] = "xyz"
    assert "languages xyz" in lectern.read(note)
    lectern.env["LECTERN_OCR_LANGUAGES"] = "eng; true"
    assert "LECTERN_OCR_LANGUAGES" in lectern.error("read", note, status=2)


@pytest.mark.parametrize("body", ["kill -9 $$", "yes"], ids=["crashes", "floods"])
def test_a_tesseract_that_fails_is_reported(lectern, note, stand_in, body):
    stand_in(body)
    assert "Tesseract failed" in lectern.read(note)


def test_a_call_answers_in_time_with_the_pages_that_are_ready(lectern, note, stand_in, tmp_path):
    gate, real = tmp_path / "gate", shutil.which("tesseract")
    # It reads the page, but holds back the one that has a certain word.
    stand_in(
        f'out=$({real} "$@"); '
        f'case $out in *lichen*) until [ -e {gate} ]; do sleep .05; done; esac; echo "$out"'
    )
    lectern.env |= {"LECTERN_ALLOW_DIRS": str(tmp_path), "LECTERN_MCP_WAIT_SECS": "4"}
    with Session(lectern) as session:

        def read():
            return text_of(session.call("ctx_url_read", url=str(note)))

        eventually(lambda: "tells of moss" in read())
        assert "OCR is still working on 1 of its pages" in read()
        gate.touch()
        eventually(lambda: "tells of lichen" in read())
    lectern.env["PATH"] = ""
    assert "tells of lichen" in lectern.read(note)
