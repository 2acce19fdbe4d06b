"""Files as people really save and name them read the same as clean ones."""

import json
import os
import unicodedata
from urllib.parse import quote

import pytest

from support.program import ROOT, blocks, sections
from support.servers import Reply

FIXTURES = ROOT / "tests" / "fixtures"
WORDS = "The naïve café – “Größe”."
MARKDOWN = f"---\ntitle: Résumé\n---\n\n## Café\n\n{WORDS}\n\n| é | b |\n|---|---|\n| 1 | 2 |\n"
DOCUMENTS = {
    "a.md": MARKDOWN,
    "a.txt": f"Résumé\n======\n\n1. Café\n\n{WORDS}\nIt wraps.\n\n2. Tea\n\n- one\n- two\n",
    "a.json": f'{{"café": {{\n"words": "{WORDS}"}}}}\n',
    "a.jsonl": f'{{"name": "café"}}\n{{"words": "{WORDS}"}}\n',
    "a.tei": (FIXTURES / "orchard.tei.xml").read_text().replace("<p>", f"<p>{WORDS} "),
    "a.nxml": (FIXTURES / "article.jats.xml").read_text().replace("<p>", f"<p>{WORDS} "),
}


def nfd(text):
    return unicodedata.normalize("NFD", text)


def encoded(encoding, mark=""):
    return lambda text: (mark + text).encode(encoding)


SAVINGS = {
    **{name: encoded(name) for name in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")},
    **{
        f"{name} with a mark": encoded(name, "\ufeff")
        for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
    },
    "two marks": encoded("utf-8", "\ufeff\ufeff"),
    "windows-1252": encoded("cp1252"),
    "Mac Roman": encoded("mac-roman"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "NFD": lambda text: nfd(text).encode(),
    "no last newline": lambda text: text.rstrip("\n").encode(),
    "blank lines around": lambda text: f"\n{text}\n  \n".encode(),
    "trailing blanks": lambda text: text.replace("\n", " \n").encode(),
    "Ctrl-Z": lambda text: text.encode() + b"\x1a",
    "colours": lambda text: text.replace("café", "\x1b[1;32mcafé\x1b[0m").encode(),
}


def essence(document):
    """All but the source, which is kept with its white space, and where it came from."""
    for _, section in sections(document):
        section.pop("source", None)
    return {key: value for key, value in document.items() if key != "url"}


def exported(lectern, *sources, **options):
    output = lectern.run("export", "--no-store", "--format", "json", *sources, **options).stdout
    return [essence(json.loads(line)) for line in output.splitlines()]


def save(path, content):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document_reads_the_same_however_it_was_saved(lectern, server, tmp_path, name):
    text = DOCUMENTS[name]
    (clean,) = exported(lectern, save(tmp_path / name, text))
    assert any(WORDS in block["text"] for block in blocks(clean))
    assert clean["kind"] != "text" or name == "a.txt"

    headers = {"Content-Type": "text/plain; charset=utf-8"}  # as servers say of anything
    sources = {}
    for number, (saving, write) in enumerate(SAVINGS.items()):
        sources[saving] = save(tmp_path / str(number) / name, write(text))
        reply = Reply(write(text), headers=headers)
        sources[f"{saving}, served"] = server.on(f"/{number}/{name}", reply)
    found = dict(zip(sources, exported(lectern, *sources.values()), strict=True))
    assert [saving for saving, document in found.items() if document != clean] == []


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document_needs_no_name(lectern, tmp_path, name):
    text = DOCUMENTS[name]
    paths = [save(tmp_path / other, text) for other in (name, name.upper(), "nameless")]
    clean, *others = exported(lectern, *paths, "-", stdin=text.encode("utf-16"))
    for document in others:
        assert (document["kind"], document["sections"]) == (clean["kind"], clean["sections"])


def test_prose_with_no_break_spaces_is_prose(lectern):
    text = f"{WORDS}\nIt wraps.".replace(" ", "\xa0")
    (block,) = blocks(lectern.export("-", stdin=text.encode()))
    assert (block["type"], block["text"]) == ("paragraph", f"{WORDS} It wraps.")


def test_a_list_of_references_reads_the_same_however_it_was_saved(lectern):
    text = "[1] Müller, Z. (2020). The naïve café. Slow Biology, 12(3), 1–9.\n[2] René, D. Tea.\n"

    def parse(content):
        return lectern.run("parse-references", "--format", "json", "-", stdin=content).stdout

    clean = parse(text.encode())
    assert json.loads(clean.splitlines()[0])["title"] == "The naïve café"
    assert [saving for saving, write in SAVINGS.items() if parse(write(text)) != clean] == []


def test_a_list_of_sources_reads_the_same_however_it_was_saved(lectern, tmp_path):
    names = ["naïve café.md", "Größe.md"]
    save(tmp_path / names[0], "# Composed")
    save(tmp_path / nfd(names[1]), "# Decomposed")
    for saving, write in SAVINGS.items():
        path = save(tmp_path / "list", write("".join(f"{name}\n" for name in names)))
        lines = lectern.run("add", "--from", path).stdout.splitlines()
        assert sorted(line.split()[-1] for line in lines) == ["Composed", "Decomposed"], saving


def test_a_path_is_found_however_it_was_pasted(lectern, tmp_path):
    path = str(save(tmp_path / "résumés 50%25" / nfd("café #1?.md"), MARKDOWN))
    lectern.env["HOME"] = str(tmp_path)
    spellings = [
        path,
        nfd(path),
        unicodedata.normalize("NFC", path),
        f" {path}\r\n",
        *(f"{pair[0]}{path}{pair[1]}" for pair in ('""', "''", "“”", "<>", "``")),
        path.replace(" ", "\\ ").replace("#", "\\#"),
        path.replace(str(tmp_path), "~"),
        *(f"{start}{quote(path)}" for start in ("file://", "FILE://localhost", "file:")),
        f'"file://{quote(path)}?download#top"',
        f"file://{path}",
    ]
    assert [found["title"] for found in exported(lectern, *spellings)] == ["Résumé"] * len(
        spellings
    )
    for folder in (f'"{os.path.dirname(path)}"', f"file://{quote(os.path.dirname(path))}"):
        assert "Résumé" in lectern.run("add", folder).stdout


def test_the_literal_name_comes_first(lectern, tmp_path):
    names = ["a.md", '"a.md"', "a.md ", "a\\.md"]
    for number, name in enumerate(names):
        save(tmp_path / name, f"# Number {number}\n")
    titles = [found["title"] for found in exported(lectern, *names, cwd=tmp_path)]
    assert titles == [f"Number {number}" for number in range(len(names))]


def test_a_file_url_has_a_fragment_and_is_never_a_web_address(lectern, server, tmp_path):
    path = save(tmp_path / "a.md", "## Pears\n\nSweet.\n\n## Plums\n\nSour.\n")
    reply = lectern.read(f"{path.as_uri()}#plums")
    assert "Sour." in reply and "Sweet." not in reply
    lectern.env["LECTERN_MIRRORS"] = f"https://example.org={server.origin}"
    assert "no file" in lectern.error("read", "file://example.org/a.md")
    assert server.paths == []


def test_names_need_not_be_utf8(lectern, tmp_path):
    folder = tmp_path / os.fsdecode(b"r\xe9sum\xe9s 100%?#")
    try:
        path = save(folder / os.fsdecode(b"caf\xe9.txt"), "Pears keep well.")
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    lectern.env["LECTERN_HOME"] = str(folder / ".home")
    listing = save(folder / os.fsdecode(b"ma\xeetre.list"), os.fsencode(path) + b"\n")
    assert "Pears keep well." in lectern.read(path)
    assert lectern.run("add", folder).stdout.endswith("café.txt\n")
    assert lectern.run("add", "--from", listing).stdout.endswith("café.txt\n")
    assert "Pears keep well." in lectern.run("search", "pears").stdout
    assert (folder / ".home" / "library.db").is_file()
    lectern.run("remove", path)
    assert lectern.run("list").stdout == ""


def test_a_corpus_that_was_exported_is_refused_by_name(lectern, tmp_path):
    paths = [save(tmp_path / name, DOCUMENTS[name]) for name in ("a.md", "a.txt")]
    corpus = lectern.run("export", "--format", "tei", *paths).stdout
    assert "teiCorpus" in lectern.error("read", save(tmp_path / "corpus.xml", corpus))
