"""The reading room in Chromium. The visits themselves are in tests/browser/visit.js."""

import os
import shutil
import subprocess
from html import escape

import pytest

from support import pdfs
from support.holdings import put
from support.program import EXAMPLE, ROOT
from support.room import opened

BROWSER = ROOT / "tests" / "browser"
SEQUEL = EXAMPLE.with_name("sequel.pdf")
ENV = {"CHROMIUM": shutil.which("chromium") or ""} | dict(os.environ)
PLANT = '"><img src=x onerror=alert(1)><script>alert(2)</script>{{id}}'

pytestmark = pytest.mark.skipif(
    not (BROWSER / "node_modules").is_dir(), reason="scripts/test installs playwright-core"
)


def visit(lectern, name, *arguments):
    with opened(lectern, "--no-browser") as address:
        command = ["node", BROWSER / "visit.js", name, address, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120, env=ENV)
    assert done.returncode == 0, done.stderr


def test_papers_are_added_by_address_and_by_dropping(lectern, server):
    server.on("/paper.pdf", EXAMPLE.read_bytes())
    visit(lectern, "add", f"{server.origin}/paper.pdf", SEQUEL)
    assert len(lectern.run("list").stdout.splitlines()) == 2


@pytest.mark.parametrize("name", ["search", "read", "copy", "quote", "file", "graph", "phone"])
def test_a_library_is_used(lectern, name):
    lectern.run("add", EXAMPLE, SEQUEL)
    visit(lectern, name)


def test_a_citation_opens_a_stored_work_and_fetches_another(lectern, world):
    world.crossref("10.1093/comjnl/5.1.10", "Quicksort")
    lectern.run("add", EXAMPLE, SEQUEL)
    visit(lectern, "cite")


def test_what_a_document_says_stays_text(lectern, tmp_path):
    text = escape(PLANT)
    page = f"""<!doctype html><title>{text}</title><article><h1>{text}</h1><h2>{text}</h2>
        <p>{pdfs.prose(1)} {text} <a href="javascript:alert(3)">this</a>
        <a href='https://press.example/{text}'>that</a></p>
        <img src="https://press.example/spy.png" alt="{text}" width=600 height=400>
        <table><tr><th>{text}<th>b<tr><td>{text}<td>2</table><pre>{text}</pre></article>"""
    notes = rf"""# Notes {text}

$\href{{javascript:alert(4)}}{{x}}$ and $\includegraphics{{https://press.example/spy.png}}$.

$$\text{{{PLANT}}} \def\a{{\a\a}}\a$$
""".encode()
    paper = f"""<article><front><article-meta><title-group><article-title>{text}</article-title>
        </title-group><contrib-group><contrib contrib-type="author"><name><surname>{text}</surname>
        </name></contrib></contrib-group></article-meta></front><body><sec><title>{text}</title>
        <p>{text} <xref ref-type="bibr" rid="a">1</xref></p></sec></body><back><ref-list>
        <ref id="a"><element-citation><article-title>{text}</article-title>
        <uri>javascript:alert(5)</uri></element-citation></ref></ref-list></back></article>"""
    for name, content in {"a.html": page.encode(), "b.md": notes, "c.nxml": paper.encode()}.items():
        lectern.run("add", put(tmp_path, name, content), "--source", PLANT)
    visit(lectern, "hostile")
