"""Pages and feeds as people save them read the same as clean ones."""

import codecs

import pytest

from support.servers import Reply

WESTERN = "Le café d’été coûte 3 € — « très cher » pour un pêcheur."
JAPANESE = "北の斜面の果樹園では、花が遅く咲くので、谷の霜の害をまぬがれることができます。"
CODE = "if a &lt; b:\n\n    go()"
PAGE = (
    "<!doctype html>\n<html><head>{meta}<title>Orchards</title></head>\n"
    "<body>\n<p>{text}</p>\n<pre>\n" + CODE + "</pre>\n</body></html>\n"
)
FEED = (
    '<?xml version="1.0"{meta}?>\n<rss><channel><title>Orchards</title>\n<item><title>One</title>'
    "<description><![CDATA[<p>{text}</p>\n<pre>\n" + CODE + "</pre>]]></description></item>\n"
    "</channel></rss>\n"
)
FORMATS = {
    "page.html": (PAGE, '<meta charset="{}">'),
    "feed.xml": (FEED, ' encoding="{}"'),
}

# The text, the encoding that the file declares, its real one, its mark, and its line end.
SAVINGS = {
    "windows-1252 that says UTF-8": (WESTERN, "utf-8", "cp1252", b"", "\n"),
    "Shift_JIS that says UTF-8": (JAPANESE, "utf-8", "shift_jis", b"", "\n"),
    "UTF-8 with a mark": (WESTERN, "utf-8", "utf-8", codecs.BOM_UTF8, "\r\n"),
    "UTF-16LE": (WESTERN, "utf-16", "utf-16-le", codecs.BOM_UTF16_LE, "\r\n"),
    "UTF-16BE that says UTF-8": (JAPANESE, "utf-8", "utf-16-be", codecs.BOM_UTF16_BE, "\n"),
    "UTF-16LE without a mark": (JAPANESE, None, "utf-16-le", b"", "\r\n"),
    "UTF-16BE without a mark": (WESTERN, None, "utf-16-be", b"", "\n"),
    "windows-1252 that says Latin-1": (WESTERN, "iso-8859-1", "cp1252", b"", "\r"),
    "windows-1252 undeclared": (WESTERN, None, "cp1252", b"", "\r\n"),
    "Shift_JIS": (JAPANESE, "Shift_JIS", "shift_jis", b"", "\r\n"),
    "Shift_JIS undeclared": (JAPANESE, None, "shift_jis", b"", "\n"),
    "UTF-8 that says windows-1252": (WESTERN, "windows-1252", "utf-8", b"", "\n"),
    "UTF-8 that says UTF-16": (WESTERN, "utf-16", "utf-8", b"", "\r"),
}


@pytest.fixture
def read(lectern, tmp_path):
    """What the file says, without the line that tells where it came from."""

    def markdown(content, name="page.html"):
        path = tmp_path / f"Mes vergers é {name}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return lectern.read(path, "--no-store").rsplit("Source:", 1)[0]

    return markdown


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("saving", SAVINGS)
def test_encodings_and_line_ends(read, name, saving):
    template, declaration = FORMATS[name]
    text, declared, real, mark, line_end = SAVINGS[saving]
    saved = template.format(meta=declaration.format(declared) if declared else "", text=text)
    reply = read(mark + saved.replace("\n", line_end).encode(real), name)
    assert f"{text}\n\n```\nif a < b:\n\n    go()\n```" in reply
    assert reply == read(template.format(meta="", text=text), name)


def test_a_feed_is_read_in_the_charset_of_its_header(lectern, server):
    feed = FEED.format(meta="", text="Żółw żuje").encode("iso-8859-2")
    headers = {"Content-Type": "application/rss+xml; charset=iso-8859-2"}
    assert "Żółw żuje" in lectern.read(server.on("/feed", Reply(feed, headers=headers)))


@pytest.mark.parametrize("prolog", ['<?xml version="1.0" encoding="UTF-8"?>\n', ""])
def test_xhtml(read, prolog):
    xhtml = (
        f'{prolog}<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.1//EN" "xhtml11.dtd">\n'
        '<html xmlns="http://www.w3.org/1999/xhtml"><head><title>Orchards</title>'
        '<script src="a.js"/><style>/*<![CDATA[*/ p {} /*]]>*/</style></head><body>'
        '<p><a href="https://example.org/"/>Plant <b/>early,<br/>and deep.</p><div hidden=""/>'
        '<iframe src="map"/><textarea/><!-- <![CDATA[ --><pre><![CDATA[a<b> &amp; c]]></pre>'
        "</body></html>"
    )
    clean = "<title>Orchards</title><p>Plant early,<br>and deep.<pre>a&lt;b> &amp;amp; c</pre>"
    assert read(xhtml, "page.xhtml") == read(clean)


def test_a_page_that_a_browser_saved(read):
    reply = read(
        "<!DOCTYPE html>\n<!-- saved from url=(0031)https://example.org/guide/pears -->\n"
        '<html><title>Orchards</title><p>See <a href="https://example.org/guide/pears#soil">soil</a>'
        ' and <a href="plums">plums</a> before you plant.<img src="./Orchards_files/tree.jpg">'
    )
    assert "See soil and [plums](https://example.org/guide/plums) before" in reply
    assert "tree.jpg" not in reply


def word_item(level, marker, text):
    return (
        f"<p class=MsoListParagraph style='text-indent:-.25in;mso-list:l0 level{level} lfo1'>"
        f"<![if !supportLists]><span style='font-family:Symbol'><span\r\nstyle='mso-list:Ignore'>"
        f"{marker}<span style='font:7.0pt \"Times\"'>&nbsp;&nbsp;\r\n</span></span></span>"
        f"<![endif]>{text}<o:p></o:p></p>\r\n"
    )


def test_a_page_that_word_saved(read):
    word = (
        '<html xmlns:o="urn:schemas-microsoft-com:office:office"\r\n'
        'xmlns="http://www.w3.org/TR/REC-html40"><head><meta http-equiv=Content-Type '
        'content="text/html; charset=windows-1252"><title>Orchards</title><!--[if gte mso 9]><xml>'
        "<o:Author>Ada</o:Author></xml><![endif]--><style><!-- p.MsoNormal {margin:0} --></style>"
        "</head><body lang=EN-US><div class=WordSection1><h2><a name=_Toc1>Soil</a><o:p></o:p></h2>"
        "<p class=MsoNormal>It’s <span class=SpellE>loamy</span>.<span style='mso-spacerun:yes'>"
        "\xa0 </span>Dig\r\nit.<o:p></o:p></p><p class=MsoNormal><o:p>&nbsp;</o:p></p>"
        f"{word_item(1, '1.', 'Dig')}{word_item(2, 'o', 'deep')}{word_item(2, '·', 'wide')}"
        f"{word_item(1, '2.', 'Plant')}</div></body></html>"
    )
    clean = (
        "<title>Orchards</title><h2>Soil</h2><p>It’s loamy. Dig it."
        "<ol><li>Dig<ul><li>deep<li>wide</ul><li>Plant</ol>"
    )
    assert read(word.encode("cp1252"), "page.htm") == read(clean)
