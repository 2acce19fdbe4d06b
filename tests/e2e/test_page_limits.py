"""Large pages and feeds: each shape reads whole, or fails with the name of the limit it passes."""

import pytest

from support.program import blocks

HEAD = "<!doctype html><title>Orchards</title>"
PAPER = '<meta name="citation_title" content="Pears"><meta name="citation_doi" content="10.1000/p">'
RSS = '<?xml version="1.0"?><rss><channel><title>Orchards</title>{}</channel></rss>'
ATTRIBUTES = " ".join(f"a{n}" for n in range(999))


def numbered(unit, count):
    return "".join(unit.format(n=n) for n in range(count))


@pytest.fixture
def saved(tmp_path):
    def save(text, name="page.html"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save


SHAPES = {
    "one paragraph": ("<p>", "pear{n} and so on. "),
    "links": ('<base href="https://example.org/"><p>', '<a href="?{n}">pear{n}</a> and so on '),
    "columns": ("<table><tr><th>a<th>b<tr>", "<td>pear{n}"),
    "spans": ("<table><tr><th>a<th>b", "<tr><td colspan=99 rowspan=9999>pear{n}<td>b"),
    "misnested": ("", "<b><i><p>pear{n}</b> more</i></p>"),
    "outside the cells": ("<table>", "<span>pear{n} </span>"),
    "deep": ("<div>" * 500, "<p>pear{n}"),
    "deep figures": (PAPER + "<figure>" * 500, "<p class=x>pear{n}"),
    "deep gutters": ("<pre>" + "<span class=ln>" * 500, "pear{n}\n"),
    "deep maths wrappers": ("<div class=MathJax>" * 500, "<p>pear{n}"),
    "unclosed formatting": ("", "<p><font size={n}><b>pear{n}"),
    "stray end tags": ("<span>" * 500, "</q>pear{n} "),
    "ruby": ("<ruby>", "pear{n}<rp>(<rt>nashi<rp>)"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_long_page_of_any_shape_reads_whole(lectern, saved, shape):
    opening, unit = SHAPES[shape]
    document = lectern.export(saved(HEAD + opening + numbered(unit, 2000)), "--no-store")
    assert sum(block["text"].count("pear") for block in blocks(document)) == 2000


EXCESSES = {
    "elements": (lambda: "<p>x" * 1_000_001, "limit of 1000000 elements"),
    "stray end tags": (lambda: "x" + "</p>" * 1_000_001, "limit of 1000000 elements"),
    "items in sections": (lambda: "<li><section>" * 1000, "limit of 512"),
    "ruby text without ruby": (lambda: "<rt><span>" * 1000, "limit of 512"),
    "copied attributes": (lambda: f"<p><b {ATTRIBUTES}>" + "<p>x" * 1000, "MiB for a page of"),
    "repeated addresses": (
        lambda: f'<base href="https://example.org/{"a" * 2000}/">' + "<area href=b>" * 35_000 + "x",
        "limit of 64 MiB",
    ),
    "spans": (lambda: "<p>" + "\\(x\\) " * 1_000_001, "limit of 1000000 links, formulas"),
}


@pytest.mark.parametrize("excess", EXCESSES)
def test_a_page_past_a_limit_names_it(lectern, saved, excess):
    body, limit = EXCESSES[excess]
    assert limit in lectern.error("read", saved(HEAD + body()))


def test_an_endless_reference_list_stays_in_the_text(lectern, saved):
    entries = numbered("<li>Pear{n}. 2019.", 10_001)
    page = saved(f"{HEAD}{PAPER}<h2>References</h2><ol>{entries}</ol>")
    document = lectern.export(page, "--no-store")
    assert not document["references"] and "limit of 10000 references" in document["warnings"][0]
    assert len(list(blocks(document))) == 10_001


@pytest.mark.parametrize(
    ("unit", "count", "limit"),
    [
        ("<item/>", 100_001, "limit of 100000 items"),
        ("<x/>", 1_000_001, "limit of 1000000 elements"),
        (f"<item><description>{'&lt;br>' * 1_000_001}</description></item>", 1, "1000000 elements"),
        ("<description>" + "x\n\n" * 300_001 + "</description>", 1, "limit of 300000 paragraphs"),
    ],
    ids=["items", "elements", "escaped elements", "blocks"],
)
def test_a_feed_past_a_limit_names_it(lectern, saved, unit, count, limit):
    assert limit in lectern.error("read", saved(RSS.format(unit * count), "feed.xml"))


def test_a_feed_whose_base_multiplies_its_links_is_refused(lectern, saved):
    item = f"<item><description>{'&lt;a href=b>x&lt;/a> ' * 1000}</description></item>"
    feed = RSS.format(f"<link>https://example.org/{'a' * 2000}/</link>{item * 35}")
    assert "limit of 64 MiB" in lectern.error("read", saved(feed, "feed.xml"))
