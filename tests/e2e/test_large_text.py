"""Markdown or text with too many parts to hold loses its structure, but never its words."""

import pytest

from support.program import blocks, sections


@pytest.mark.parametrize(
    ("name", "heading", "filler"),
    [
        ("a.md", "## {}\n\n", "```\n" + "|\n" * 900_000 + "```\n\n"),
        ("a.txt", "{}\n=====\n\n", "-\n" * 700_000 + "\n"),
    ],
    ids=["md", "txt"],
)
def test_what_overflows_is_one_block(lectern, tmp_path, name, heading, filler):
    """These marks count as costly, but make only one block, so the test is quick."""
    text = heading.format("Pears") + heading.format("Plums") + filler + heading.format("Figs")
    (tmp_path / name).write_text(text)
    document = lectern.export(tmp_path / name, "--no-store")
    assert [section["title"] for _, section in sections(document)] == ["Pears", "Plums"]
    assert "".join(section["source"] for _, section in sections(document)) == text
    words = "".join(block["text"] for block in blocks(document))
    assert [words.count(mark) for mark in "|-"] == [text.count(mark) for mark in "|-"]
    assert "Figs" in blocks(document)[-1]["text"]
    assert "one block of text" in document["warnings"][0]


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_long_rules_do_not_count_as_many_items(lectern, tmp_path, name):
    (tmp_path / name).write_text(f"Pears\n{'-' * 1000}\n\nSweet.\n\n" * 1000)
    document = lectern.export(tmp_path / name, "--no-store")
    assert (len(document["sections"]), document["warnings"]) == (1000, [])


def test_a_long_link_is_not_copied_without_end(lectern, tmp_path):
    """lectern allows 20 MiB of copies. Newer versions of cmark-gfm stop sooner by themselves."""
    path = tmp_path / "a.md"
    path.write_text(f"[a]: data:,{'x' * 1_000_000}\n\n[b]: https://example.org\n\n{'[A] ' * 30}[b]")
    (block,) = blocks(lectern.export(path, "--no-store"))
    copies = block["text"].split().count("A")
    assert 1 <= copies <= 20
    assert block["text"] == "A " * copies + "[A] " * (30 - copies) + "b"
