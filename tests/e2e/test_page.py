"""Web pages: elements as Markdown, metadata, images, links, stand-in pages and limits."""

import json

import pytest

from support.program import blocks, sections
from support.servers import Reply

PROSE = (
    "<p>Orchards on a north slope flower late, and so they escape the frost that ruins the crop "
    "in the valley. Growers have known this for centuries, and still plant there.</p>"
)


def page(body, head="<title>Orchards</title>"):
    article = f"<article>{PROSE * 3}{body}{PROSE}</article>"
    return f"<!doctype html><html><head>{head}</head><body>{article}</body></html>"


@pytest.fixture
def serve(server):
    def at(html, path="/guide/page.html"):
        return server.on(path, Reply(html, headers={"Content-Type": "text/html; charset=utf-8"}))

    return at


MATHML = '<math><semantics><msup><mi>x</mi><mn>2</mn></msup><annotation encoding="application/x-tex">x^2</annotation></semantics></math>'  # noqa: E501

MARKUP = {
    "emphasis": ("<p>A <b>bo</b><b>ld </b>and <em>odd</em> one</p>", "A **bold** and *odd* one"),
    "scripts": ("<p>10<sup>3</sup> x<sub>t-1</sub> 2<sup>nd</sup></p>", "10^3 x_{t-1} 2nd"),
    "struck": ("<p>Now <del>$9</del> $5 each</p>", "Now ~~$9~~ $5 each"),
    "breaks": ("<p>one<br>two<br><br>three</p>", "one\ntwo\n\nthree"),
    "labels": (
        "<p><span>Weight</span><span>Heavy</span> <b>T</b>he end</p>",
        "Weight Heavy **T**he",
    ),
    "quote": ("<blockquote><p>Plant early.</p></blockquote>", "> Plant early."),
    "markup in text": ("<p># no &lt;b&gt; here</p>", "\\# no \\<b> here"),
    "nested list": (
        "<ol start=3><li>Dig<ul><li>deep<li>wide</ul><li>Plant</ol>",
        "3. Dig\n    - deep\n    - wide\n4. Plant",
    ),
    "blocks in an item": (
        "<ul><li><p>Run</p><pre>a\n b</pre><li>Stop</ul>",
        "- Run\n\n    ```\n    a\n     b\n    ```\n\n- Stop",
    ),
    "definitions": (
        "<dl><dt>Scion<dd>the graft<dt>Stock<dd>the root</dl>",
        "- **Scion**: the graft\n- **Stock**: the root",
    ),
    "spans in a table": (
        "<table><caption>Table 1: Yield</caption><tr><th>Tree<th colspan=2>Kg"
        "<tr><td rowspan=2>Pear<td>1<td>2<tr><td>3<td>a|b</table>",
        "Table 1: Yield\n\n| Tree | Kg | Kg |\n|---|---|---|\n"
        "| Pear | 1 | 2 |\n| Pear | 3 | a\\|b |",
    ),
    "layout table": (
        "<table><tr><td><p>Left one.<p>Left two.<td><p>Right.</table>",
        "Left one.\n\nLeft two.\n\nRight.",
    ),
    "code": (
        '<pre><code class="language-python">\nif a &lt; b:\n    <b>go</b>()\n</code></pre>',
        "```python\nif a < b:\n    go()\n```",
    ),
    "gutter in a table": (
        '<div class="highlight-c"><table><tr><td class="linenos"><pre>1\n2</pre>'
        "<td><div><pre>f();\ng();</pre></div></table></div>",
        "there.\n\n```c\nf();\ng();\n```",
    ),
    "gutter in lines": (
        '<pre><span class="line"><span class="ln">1</span>a</span>'
        '<span class="line"><span class="ln">2</span>  b</span></pre>',
        "```\na\n  b\n```",
    ),
    "alttext": ('<p>So <math alttext="a_i"><mi>a</mi></math> grows</p>', "So $a_i$ grows"),
    "plain MathML": (
        '<math display="block"><mfrac><mi>a</mi><msqrt><mn>2</mn></msqrt></mfrac></math>',
        "$$\\frac{a}{\\sqrt{2}}$$",
    ),
    "KaTeX": (
        f'<p>So <span class="katex"><span class="katex-mathml">{MATHML}</span>'
        '<span class="katex-html" aria-hidden="true">x2</span></span> grows</p>',
        "So $x^2$ grows",
    ),
    "MathJax 2": (
        '<p>So <span class="MathJax_Preview">x2</span><span class="MathJax">x2</span>'
        '<script type="math/tex">x^2</script> grows</p>',
        "So $x^2$ grows",
    ),
    "MathJax 3": (
        f"<p>So <mjx-container><mjx-math>x2</mjx-math><mjx-assistive-mml>{MATHML}"
        "</mjx-assistive-mml></mjx-container> grows</p>",
        "So $x^2$ grows",
    ),
    "MediaWiki maths": (
        '<p>So <span class="mwe-math-element"><span style="display: none">'
        '<math alttext="{\\displaystyle x^2}"></math></span><img alt="x^2" src="/x"></span> grows',
        "So $x^2$ grows",
    ),
    "unrendered maths": ("<p>So \\(a\\) is</p><div>\\[b\\]</div>", "So $a$ is\n\n$$b$$"),
    "brackets in a link": (
        '<p>The fruit of the <a href="https://example.org/Pear_(tree)">pear</a> keeps well.</p>',
        "[pear](https://example.org/Pear_(tree))",
    ),
}


@pytest.mark.parametrize("case", MARKUP)
def test_elements_become_markdown(lectern, serve, case):
    html, markdown = MARKUP[case]
    assert markdown in lectern.read(serve(page(html)))


HEADINGS = (
    f'<section id="soil"><h2>1. Soil<a class="headerlink" href="#soil">¶</a></h2>{PROSE}'
    f'<h4>Clay<span class="mw-editsection">[edit]</span></h4><p id="note">Clay holds water.</p>'
    f'</section><h2><a name="rain"></a>2. Water</h2><p>Rain is enough.</p>'
)


def test_headings_make_the_tree_and_the_title_is_no_section(lectern, serve):
    html = page(HEADINGS, "<title>Slopes - Fruit</title>").replace(
        "<article>", "<article><h1>Slopes</h1>"
    )
    document = lectern.export(serve(html))
    assert document["title"] == "Slopes"
    assert [(depth, s["number"], s["title"]) for depth, s in sections(document)] == [
        (1, None, None),
        (1, "1", "Soil"),
        (2, None, "Clay"),
        (1, "2", "Water"),
    ]


@pytest.mark.parametrize(
    ("fragment", "shown", "left_out"),
    [
        ("soil", "Clay holds", "Rain is"),
        ("note", "Clay holds", "Soil"),
        ("rain", "Rain is", "Clay"),
    ],
)
def test_a_fragment_selects_its_section(lectern, serve, fragment, shown, left_out):
    reply = lectern.read(f"{serve(page(HEADINGS))}#{fragment}")
    assert shown in reply and left_out not in reply


def test_links_and_images_honour_base(lectern, serve):
    body = (
        '<p>Growers should read <a href="../b?x=1#y">this</a> and <a href="#z">that</a> first.</p>'
        '<figure><img src="t.png" alt="A tree"><figcaption>Figure 1: In May</figcaption></figure>'
    )
    reply = lectern.read(serve(page(body, '<base href="https://example.org/a/c/">')))
    assert "[this](https://example.org/a/b?x=1#y) and that first" in reply
    assert "![A tree](https://example.org/a/c/t.png)\n\nFigure 1: In May" in reply


def test_a_heading_that_links_back_to_the_contents_is_a_section(lectern, serve):
    body = f'<h2><a class="toc-backref" href="#id3">Pruning</a></h2>{PROSE}'
    assert [s["title"] for _, s in sections(lectern.export(serve(page(body))))] == [None, "Pruning"]


def test_links_around_the_content_are_kept_apart(lectern, server, serve):
    html = page("").replace("<body>", '<body><nav><a href="/shop">Shop</a></nav>')
    url = serve(html)
    assert "Shop" not in lectern.read(url)
    assert f"{server.origin}/shop — Shop" in lectern.read(url, "--mode", "links")


def test_candidate_images_come_best_first(lectern, server, serve):
    head = '<meta name="twitter:image" content="/card.png"><meta property="og:image" content="/og">'
    body = (
        '<img src="/t.gif" width=1 height=1><img src="/icons/star.png"><img src="/clear.gif">'
        '<img src="data:image/gif;base64,AA" data-src="/lazy.jpg">'
        '<img src="/s.jpg" srcset="/w_2,h_2/l.jpg 900w, /m.jpg 400w">'
    )
    images = lectern.export(serve(page(body, head)))["images"]
    paths = [image["url"].removeprefix(server.origin) for image in images]
    assert paths == ["/og", "/card.png", "/lazy.jpg", "/w_2,h_2/l.jpg"]


def test_a_picture_of_a_formula_is_no_candidate_image(lectern, serve):
    body = '<p>So <img class="mwe-math-fallback-image-inline" alt="x^2" src="/render/7"> grows</p>'
    assert "images" not in lectern.export(serve(page(body)))


LINKED_DATA = {
    "@graph": [
        {"@type": "Person", "@id": "#ada", "name": "Ada Example"},
        {
            "@type": "NewsArticle",
            "headline": "Pears &amp; frost",
            "datePublished": "2024-03-05T10:00:00Z",
            "author": [{"@id": "#ada"}, {"name": "Bo Sample"}],
            "publisher": {"name": "Fruit Weekly"},
        },
    ]
}


@pytest.mark.parametrize(
    "head",
    [
        f'<script type="application/ld+json">{json.dumps(LINKED_DATA)}</script>',
        "<title>Pears &amp; frost | Fruit Weekly</title>"
        '<meta name="author" content="By Ada Example and Bo Sample">'
        '<meta name="date" content="March 5, 2024">',
    ],
    ids=["JSON-LD", "meta"],
)
def test_metadata(lectern, serve, head):
    document = lectern.export(serve(page("", head)))
    assert (document["title"], document["venue"]) == ("Pears & frost", "Fruit Weekly")
    assert (document["date"], document["year"]) == ("2024-03-05", 2024)
    assert [author["family"] for author in document["authors"]] == ["Example", "Sample"]


SHELL = '<noscript>You need to enable JavaScript to run this app.</noscript><script src="/a.js">'


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        (f"<title>App</title><body><div id=root></div>{SHELL}</script>", "without JavaScript"),
        ("<title>App</title><body><p>Loading…</p><script>go()</script>", "without JavaScript"),
        ("<title>Just a moment...</title><body><p>This takes a few seconds.", "bot challenge"),
        ("<title>Shop</title><body><p>Please verify you are a human.", "bot challenge"),
        ("<title>Blank</title><body>", "has no text"),
    ],
)
def test_a_stand_in_does_not_pass_for_content(lectern, serve, html, cause):
    assert cause in lectern.error("read", serve(f"<!doctype html>{html}"))


def test_an_empty_page_gives_its_description_with_a_warning(lectern, serve):
    html = f'<!doctype html><meta name="description" content="Maps of orchards."><body>{SHELL}'
    reply = lectern.read(serve(html))
    assert "Maps of orchards." in reply and "Warning: The page is empty without JavaScript" in reply


def test_an_article_about_challenges_is_content(lectern, serve):
    html = page(f"<p>It says: verify you are human.</p>{PROSE * 9}", "<title>Just a moment</title>")
    assert "verify you are human" in lectern.read(serve(html))


@pytest.mark.parametrize(
    "unit", ["<div>", "<x-y>", "<ul><li>", "<table><td>", "<span><div></span>", "<div/>"]
)
def test_deep_nesting_is_refused(lectern, serve, unit):
    assert "limit of 512" in lectern.error("read", serve(page(unit * 100_000)))


def test_a_flood_of_attributes_is_refused(lectern, serve):
    tag = "<p " + " ".join(f"a{n}" for n in range(100_000)) + ">"
    assert "attributes" in lectern.error("read", serve(page(tag)))


@pytest.mark.parametrize(
    "unit",
    ["<p>pear{n} ", "<li>pear{n} ", "<font size={n}>pear{n} ", "<p><font color={n}><b>pear{n} "],
)
def test_unclosed_tags_are_no_nesting(lectern, serve, unit):
    html = page("".join(unit.format(n=n) for n in range(2000)))
    text = " ".join(block["text"] for block in blocks(lectern.export(serve(html))))
    assert text.count("pear") == 2000
