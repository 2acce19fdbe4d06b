"""A Tesseract or pandoc that hangs holds up no call and outlives no server, and input past the
limits of imports and manuscripts is refused in little memory."""

import io
import json
import os
import resource
import zipfile
from pathlib import Path

import pytest

from support import pdfs
from support.disk import attempt
from support.holdings import put
from support.mcp import Session, eventually, text_of
from support.program import BUILD

MIB = 1024 * 1024
BOOK = {"id": "a", "type": "book", "title": "T", "issued": {"date-parts": [[2020]]}}


@pytest.mark.parametrize("program", ["tesseract", "pandoc"])
def test_one_that_hangs(lectern, tmp_path, program):
    noted = tmp_path / "pid"
    script = f"#!/bin/sh\necho $$ >{noted}\nexec /bin/sleep 999\n"
    put(tmp_path, program, script.encode()).chmod(0o700)
    file = put(tmp_path, "a.rtf", rb"{\rtf1 Moss.}")
    if program == "tesseract":
        file = pdfs.scanned(pdfs.plain(1), tmp_path)
    lectern.env |= {"PATH": f"{tmp_path}:{os.environ['PATH']}", "LECTERN_MCP_WAIT_SECS": "1"}
    lectern.env["LECTERN_ALLOW_DIRS"] = str(tmp_path)
    with Session(lectern) as session:
        assert "still" in text_of(session.call("ctx_url_read", url=str(file)))
        child = Path("/proc", eventually(lambda: noted.exists() and noted.read_text().strip()))
        assert "Lichen" in text_of(session.call("ctx_url_read", url="data:,Lichen"))
        assert child.exists()
    assert not child.exists()


def docx(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in ({"[Content_Types].xml": "<Types/>"} | members).items():
            archive.writestr(name, content)
    return out.getvalue()


TOO_MUCH = {
    "long.bib": lambda: b"@misc{a, note={" + b"x" * 65 * MIB + b"}}",
    "many.bib": lambda: b"".join(b"@misc{k%d, title={T}}\n" % n for n in range(100_001)),
    "many.ris": lambda: b"TY  - JOUR\nTI  - T\nER  - \n" * 100_001,
    "many.json": lambda: json.dumps([BOOK] * 100_001).encode(),
    "bomb.docx": lambda: docx({"word/document.xml": b" " * 200 * MIB}),
    "members.docx": lambda: docx(
        dict.fromkeys(["word/document.xml", *map(str, range(20_001))], "")
    ),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_input_past_a_limit_is_refused_under_a_memory_cap(lectern, tmp_path, name):
    def cap():
        if "LECTERN_SANITIZE:STRING=\n" in (BUILD / "CMakeCache.txt").read_text():
            resource.setrlimit(resource.RLIMIT_AS, (1024 * MIB, 1024 * MIB))

    done = attempt(lectern, "add", put(tmp_path, name, TOO_MUCH[name]()), preexec_fn=cap)
    assert done.returncode == 1 and "limit" in done.stdout + done.stderr, done.stderr
    assert lectern.run("list").stdout == ""
