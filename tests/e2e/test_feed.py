"""RSS and Atom: a section an item."""

import pytest

from support.program import blocks
from support.replies import names

RSS = """<?xml version="1.0" encoding="{encoding}"?>
<rss version="2.0" xmlns:c="http://purl.org/rss/1.0/modules/content/"
     xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:media="http://search.yahoo.com/mrss/"
     xmlns:atom="http://www.w3.org/2005/Atom">
<channel><title>Allotment news</title>
<atom:link rel="self" href="https://example.org/feed"/><link>https://example.org/</link>
<description>What grows.</description>
{items}
</channel></rss>"""

LEEKS = """<item><media:title>A photograph</media:title><title>Leeks</title>
<link>/posts/leeks/</link><pubDate>Tue, 05 Mar 2024 10:00:00 GMT</pubDate>
<dc:creator>Ada Example</dc:creator><category>winter</category><category>onions</category>
<enclosure url="/leeks.mp3" type="audio/mpeg" length="1"/>
<description>A teaser.</description>
<c:encoded><![CDATA[<p>Plant them <a href="depth">deep</a> &amp; early.</p>
<h2>Harvest</h2><ul><li>Lift gently</li></ul>]]></c:encoded></item>
<item><title>Kale</title><guid>https://example.org/kale</guid>
<description>&lt;p&gt;Frost makes it &lt;em&gt;sweet&lt;/em&gt;.&lt;/p&gt;</description></item>"""

ATOM = """<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://example.org/notes/">
<title type="html">Soil &amp;amp; &lt;b&gt;seed&lt;/b&gt;</title>
<entry><title>Plain</title><link href="plain"/>
<link rel="related" type="application/pdf" href="plain.pdf"/>
<published>2024-03-05T10:00:00Z</published><updated>2024-03-05T10:00:00Z</updated>
<author><name>Ada Example</name><email>ada@example.org</email></author>
<author><name>Bo Sample</name></author><category term="soil"/>
<summary>If a&lt;b and
  b&gt;c, dig.

Then rest.</summary></entry>
<entry xml:base="2024/"><title>Marked up</title><content type="xhtml">
<div xmlns="http://www.w3.org/1999/xhtml"><p>Sow <a href="peas">10<sup>3</sup> peas</a><b/>
if 1 &lt; 2.</p></div></content></entry></feed>"""

RDF = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/">
<channel><title>Journal of Beds</title></channel>
<item><title>Mulch</title><link>https://example.org/mulch</link><dc:date>2024-03-05</dc:date>
<description>It keeps water in.</description></item></rdf:RDF>"""


def rss(items, encoding="utf-8"):
    return RSS.format(items=items, encoding=encoding).encode(encoding)


@pytest.fixture
def save(tmp_path):
    def write(content):
        path = tmp_path / "feed.xml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def items(document):
    """The texts of each item's own blocks, by its title."""
    return {
        s["title"]: [b["text"] for b in s["blocks"]] for s in document["sections"] if s["title"]
    }


def test_an_rss_item_has_its_facts_links_and_fullest_content(lectern, save):
    document = lectern.export(save(rss(LEEKS)))
    assert (document["kind"], document["title"]) == ("feed", "Allotment news")
    assert items(document) == {
        "Leeks": [
            "Published: Tue, 05 Mar 2024 10:00:00 GMT · By: Ada Example"
            " · Categories: winter, onions",
            "Link: https://example.org/posts/leeks/",
            "Enclosure (audio/mpeg): https://example.org/leeks.mp3",
            "Plant them deep & early.",
            "Harvest",
            "Lift gently",
        ],
        "Kale": ["Link: https://example.org/kale", "Frost makes it sweet."],
    }


def test_headings_in_content_stay_inside_their_item(lectern, save):
    path = save(rss(LEEKS))
    assert names(lectern.read(path, "--mode", "outline"))[1:] == ["Leeks", "Kale"]
    reply = lectern.read(path, "--section", "Leeks")
    assert "- Lift gently" in reply and "Frost" not in reply


def test_links_are_absolute(lectern, save):
    reply = lectern.read(save(rss(LEEKS)), "--mode", "links")
    for path in ("posts/leeks/depth", "leeks.mp3", "kale"):
        assert f"https://example.org/{path}" in reply


def test_atom_has_text_html_and_xhtml(lectern, save):
    document = lectern.export(save(ATOM))
    assert document["title"] == "Soil & seed"
    assert items(document) == {
        "Plain": [
            "Published: 2024-03-05T10:00:00Z · By: Ada Example, Bo Sample · Categories: soil",
            "Link: https://example.org/notes/plain",
            "Related (application/pdf): https://example.org/notes/plain.pdf",
            "If a<b and b>c, dig.",
            "Then rest.",
        ],
        "Marked up": ["Sow 10^3 peas if 1 < 2."],
    }
    assert "(https://example.org/notes/2024/peas)" in lectern.read(save(ATOM))


def test_rss_1_has_its_items_beside_the_channel(lectern, save):
    assert items(lectern.export(save(RDF))) == {
        "Mulch": ["Published: 2024-03-05", "Link: https://example.org/mulch", "It keeps water in."]
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1251", "koi8-r"])
def test_encodings(lectern, save, encoding):
    assert list(items(lectern.export(save(rss("<item><title>Лук</title></item>", encoding))))) == [
        "Лук"
    ]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Caf&eacute; &mdash; caf&#233;", "Café — café"),
        ("R&D, salt & pepper, 1 < 2", "R&D, salt & pepper, 1 < 2"),
        ("<![CDATA[Ada&#8217;s &amp; Bo's]]>", "Ada\u2019s & Bo's"),
        ("Using Vec&lt;T&gt;", "Using Vec<T>"),
        ("Bell&#7;", "Bell\ufffd"),
    ],
)
def test_the_slips_of_real_feeds_are_mended(lectern, save, written, meant):
    feed = b"\n  " + rss(f"<item><title>{written}</title></item>")
    assert list(items(lectern.export(save(feed)))) == [meant]


def test_an_undeclared_prefix_is_understood(lectern, save):
    item = "<item><title>A</title><content:encoded>Whole.</content:encoded></item>"
    assert items(lectern.export(save(rss(item)))) == {"A": ["Whole."]}


def test_an_item_without_a_title_is_called_by_its_first_words(lectern, save):
    feed = rss("<item><description>&lt;p>Rain at last.&lt;/p></description></item><item/>")
    assert list(items(lectern.export(save(feed)))) == ["Rain at last.", "Item 2"]


def test_a_feed_without_items_says_so(lectern, save):
    assert lectern.export(save(rss("")))["warnings"] == ["The feed has no items."]


def test_no_external_entity_is_loaded(lectern, save, tmp_path):
    (tmp_path / "other").write_text("elsewhere")
    feed = f"""<!DOCTYPE rss [<!ENTITY a "Ada"><!ENTITY b SYSTEM "file://{tmp_path}/other">]>
    <rss><channel><item><title>T</title><description>&a; &b;</description></item></channel></rss>"""
    assert [block["text"] for block in blocks(lectern.export(save(feed)))] == ["Ada \ufffd"]


def test_a_feed_cut_short_gives_what_it_has_and_a_warning_with_the_line(lectern, save):
    reply = lectern.read(save(rss("<item>\n<title>Apples &amp; pears</title><title>A")[:-17]))
    assert "Apples & pears" in reply and "Warning: The XML is broken at line 9" in reply


def test_html_nested_too_deep_costs_only_its_own_markup(lectern, save):
    item = (
        f"<item><title>A</title><description>{'&lt;div>' * 600}core&lt;/div></description></item>"
    )
    document = lectern.export(save(rss(item + LEEKS)))
    assert "core" in items(document)["A"][0] and "Kale" in items(document)
    assert "kept as text" in document["warnings"][0]
