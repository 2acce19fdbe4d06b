"""Telling formats apart, and reading Markdown and plain text."""

import gzip
import io
import re
import zipfile

import pytest

from support.program import EXAMPLE, blocks, sections
from support.replies import follow, names
from support.servers import Reply

MARKDOWN = """\
---
author: Ada Example
date: 2024-01-31
---
# Orchard *notes*

Pears cost $5 and plums $6.[^price] The yield is $a_i * b_j * \\{c\\}$ for List<T>.

## 1. Planting

- [x] dig ~~deep~~
  1. mark rows

| Tree | Years |
|------|------:|
| Pear | [six](https://example.org/pear) |

```sh
# no heading
echo $a_b$ [^price]
```

### 1.1 Soil

$$
x
- y
$$

<details><summary>More</summary>Loam is best.</details>

3 Ways to Prune
---------------

> Cut in winter, see www.example.com/cut.

[^price]: At the gate.
[^spare]: Never called.
"""

RFC = """\
Orchard Group                                              A. Example

                        The Orchard Protocol

Abstract

   Trees talk.

Table of Contents

   1.  Introduction . . . . . . . . . . . . . . . . . . . . . . . . 2
   2.  Messages . . . . . . . . . . . . . . . . . . . . . . . . . . 3

1.  Introduction

   A tree does three things, as https://example.org/trees
   explains.

   1.  Grow

   Slowly, at first.

   2.  Flower

   In spring.

2.  Messages

2.1.  Greeting

   +------+------+
   | kind | size |
   +------+------+

1984 Was a Dry Year

   So they say.

3.  Security Considerations

   None.

Appendix A.  Examples

A.1.  A Pear

   Hello.
"""

PAGE = "<p>Pears ripen in the autumn, and keep well in a cool cellar.</p>"


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def outline(document):
    return [(depth, s["number"] or "", s["title"] or "") for depth, s in sections(document)]


def zipped(member):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        writer.writestr(member, EXAMPLE.read_bytes())
    return archive.getvalue()


@pytest.mark.parametrize(
    ("name", "declared", "body", "kind"),
    [
        ("a", "text/plain", f"<!DOCTYPE html>{PAGE}", "page"),
        ("a", "text/plain", PAGE, "page"),
        ("a.md", "text/html", PAGE, "page"),
        ("a.md", "text/plain", f"<div align=center>{PAGE}</div>", "markdown"),
        ("a", "", f"{PAGE}\n\n## Use\n\nEat.", "markdown"),
        ("a", "", "[![ok](https://example.org/b.svg)](https://example.org)", "markdown"),
        ("a", "", "[1] A note\n\n# Title\n\nSee [1]", "markdown"),
        ("a.md", "", '{"a": 1} is an object, as is {}', "markdown"),
        ("a", "text/markdown", "Words.", "markdown"),
        ("a.txt", "text/html", '{"a": [1, 2]}', "json"),
        ("a", "", '{"a": 1}\n{"a": 2}\n', "json"),
        ("a", "", "[2024-01-31 10:00] started [ok]", "text"),
        ("a", "", "A PDF starts with\n%PDF-1.7\nand goes on.", "text"),
        ("a", "", "%PDF-1.7 is the first line of a PDF.", "text"),
        ("a", "", "MZ and BM are initials.", "text"),
        ("a", "", '<?xml version="1.0"?><project><title>x</title></project>', "text"),
        ("a", "", "#!/bin/sh\n\n# Say hello\necho hello", "text"),
        ("a.py", "text/plain", "# Say hello\nprint(1)", "text"),
        (
            "a",
            "",
            '<rss version="2.0"><channel><item><title>x</title></item></channel></rss>',
            "feed",
        ),
        pytest.param("a.html", "text/html", EXAMPLE.read_bytes(), "paper", id="mislabelled PDF"),
        pytest.param("a", "", b"junk\n" + EXAMPLE.read_bytes(), "paper", id="PDF after junk"),
    ],
)
def test_bytes_then_type_then_extension(lectern, server, name, declared, body, kind):
    url = server.on(f"/{name}", Reply(body, headers={"Content-Type": declared}))
    assert lectern.export(url)["kind"] == kind


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(20), "PNG image"),
        (gzip.compress(b"words"), "gzip"),
        (zipped("paper.pdf"), "ZIP archive"),
        (zipped("word/document.xml"), "DOCX"),
        (b"%!PS-Adobe-3.0\n", "PostScript"),
        (b"\0\0\0\x18ftypisom" + bytes(20), "MP4"),
        (b"MZ\x90\0" + bytes(60), "Windows executable"),
        (bytes(range(256)), "binary data"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_binary_type_is_named(lectern, saved, content, named):
    assert named in lectern.error("read", saved("file.txt", content))


def test_a_promised_pdf_must_be_one(lectern, saved):
    assert "HTML page, not the PDF" in lectern.error("read", saved("a.pdf", PAGE))
    assert "Access denied" in lectern.error("read", saved("b.pdf", "Access denied"))


def test_broken_json_is_text_with_a_warning(lectern, saved):
    document = lectern.export(saved("cut.json", '{"trees": ["pear", '))
    assert (document["kind"], document["title"]) == ("text", "cut.json")
    assert "line 1" in document["warnings"][0]


def test_markdown_sections(lectern, saved):
    document = lectern.export(saved("notes.md", MARKDOWN))
    assert (document["title"], document["year"]) == ("Orchard notes", 2024)
    assert outline(document) == [
        (1, "", ""),
        (1, "1", "Planting"),
        (2, "1.1", "Soil"),
        (1, "", "3 Ways to Prune"),
    ]


def test_markdown_blocks(lectern, saved):
    found = [(b["type"], b["text"]) for b in blocks(lectern.export(saved("notes.md", MARKDOWN)))]
    for expected in [
        (
            "paragraph",
            "Pears cost $5 and plums $6.^{price} The yield is a_i * b_j * \\{c\\} for List<T>.",
        ),
        ("list_item", "[x] dig deep"),
        ("list_item", "mark rows"),
        ("code", "# no heading\necho $a_b$ [^price]"),
        ("formula", "x - y"),
        ("paragraph", "Loam is best."),
        ("quote", "Cut in winter, see www.example.com/cut."),
        ("footnote", "At the gate."),
        ("footnote", "Never called."),
    ]:
        assert expected in found
    assert [text.strip() for kind, text in found if kind == "table"] == ["Tree\tYears\nPear\tsix"]


def test_a_heading_in_html_is_the_title(lectern, saved):
    path = saved("README.md", '<h1 align="center">Orchard</h1>\n\n## Use\n\nEat.\n')
    assert lectern.export(path)["title"] == "Orchard"


@pytest.mark.parametrize(("name", "text"), [("a.md", MARKDOWN), ("a.txt", RFC)], ids=["md", "txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_the_source_comes_back_as_it_is(lectern, saved, name, text, encoding):
    text += "\nA “café”.\n"
    assert text in lectern.read(saved(name, text.replace("\n", "\r\n").encode(encoding)))


def test_a_section_is_its_own_source(lectern, saved):
    reply = lectern.read(saved("notes.md", MARKDOWN), "--section", "1")
    assert MARKDOWN[MARKDOWN.index("## 1.") : MARKDOWN.index("3 Ways")].strip() in reply
    assert "Prune" not in reply and "Pears cost" not in reply


def test_other_modes(lectern, saved):
    path = saved("notes.md", MARKDOWN)
    assert names(lectern.read(path, "--mode", "outline"))[1:3] == ["1 Planting", "1.1 Soil"]
    text = lectern.read(path, "--mode", "text")
    assert "Loam is best." in text and "<details>" not in text
    links = lectern.read(path, "--mode", "links")
    assert "https://example.org/pear" in links and "http://www.example.com/cut" in links
    assert "https://example.org/trees" in lectern.read(saved("a.txt", RFC), "--mode", "links")


@pytest.mark.parametrize("mode", ["auto", "text"])
@pytest.mark.parametrize("name", ["long.md", "long.txt"])
def test_cursors_give_every_word_once(lectern, saved, name, mode):
    words = [f"w{n}x" for n in range(900)]
    parts = [f"Part {n}\n------\n\n{' '.join(words[n : n + 300])}\n\n" for n in (0, 300, 600)]
    replies = follow(lectern, saved(name, "".join(parts)), "--mode", mode, budget=400)
    assert len(replies) > 3
    assert re.findall(r"w\d+x", "".join(replies)) == words


def test_numbered_headings_form_a_chain(lectern, saved):
    assert outline(lectern.export(saved("rfc.txt", RFC))) == [
        (1, "", ""),
        (1, "", "Abstract"),
        (1, "", "Table of Contents"),
        (1, "1", "Introduction"),
        (1, "2", "Messages"),
        (2, "2.1", "Greeting"),
        (1, "3", "Security Considerations"),
        (1, "A", "Examples"),
        (2, "A.1", "A Pear"),
    ]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_numbered_list_makes_no_sections(lectern, saved, gap):
    text = f"Buy these:\n\n1. Pears{gap}2. Plums{gap}3. Figs\n\nThen go home.\n"
    assert outline(lectern.export(saved("list.txt", text))) == [(1, "", "")]


def test_underlined_headings(lectern, saved):
    text = "=======\nOrchard\n=======\n\nTrees\n=====\n\nPear\n----\nSweet.\n\nTools\n=====\nSaw.\n"
    document = lectern.export(saved("guide.txt", text))
    assert document["title"] == "Orchard"
    assert outline(document) == [(1, "", ""), (1, "", "Trees"), (2, "", "Pear"), (1, "", "Tools")]


@pytest.mark.parametrize("marker", ["> ", "- ", "1. "])
def test_deep_markdown_is_refused(lectern, saved, marker):
    assert "512" in lectern.error("read", saved("deep.md", marker * 100_000 + "x"))


@pytest.mark.parametrize("piece", ["![x[y]", "www.a_"])
def test_endless_markup_stays_text(lectern, saved, piece):
    text = piece * 50_000
    assert [block["text"] for block in blocks(lectern.export(saved("a.md", text)))] == [text]


def test_a_github_blob_reads_the_raw_file(lectern, server):
    lectern.env["LECTERN_MIRRORS"] = ",".join(
        f"https://{host}={server.origin}" for host in ("github.com", "raw.githubusercontent.com")
    )
    server.on("/ada/orchard/main/docs/notes.md", MARKDOWN)
    reply = lectern.read("https://github.com/ada/orchard/blob/main/docs/notes.md?plain=1#11-soil")
    assert server.paths == ["/ada/orchard/main/docs/notes.md"]
    assert "Loam" in reply and "Planting\n" not in reply
