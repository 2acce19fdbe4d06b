"""Finding a web page's main content: what is kept and what is dropped, for each kind of page."""

import html
import json

import pytest

from support.program import sections

ARTICLE = '<meta property="og:type" content="article">'
MENU = '<nav><a href="/">DROP home</a><a href="/shop">DROP shop</a></nav>'
FOOTER = "<footer><p>DROP All rights in these pages are reserved by their makers.</p></footer>"


def sentence(mark):
    return f"{mark} the tide gauge at the harbour wall was read at dawn and again in the evening."


def prose(mark, count=5):
    return "".join(f"<p>{sentence(f'{mark}{n}')}</p>" for n in range(count))


def cards(mark, count=4):
    return "".join(
        f'<div class="card"><h3><a href="/{n}">{mark} another story, number {n}</a></h3>'
        f"<p>{sentence(f'{mark}{n}')}</p></div>"
        for n in range(count)
    )


def linked_data(**fields):
    return f'<script type="application/ld+json">{json.dumps(fields)}</script>'


@pytest.fixture
def content(lectern, tmp_path):
    """The text found in a page, which must have every KEEP of the source and no DROP."""

    def find(body, head=""):
        page = tmp_path / "page.html"
        page.write_text(
            f"<!doctype html><title>Tides of the northern coast</title>{head}"
            f"<body>{MENU}{body}{FOOTER}"
        )
        parts = []
        for _, section in sections(lectern.export(page, "--no-store")):
            parts += [section["title"] or ""] + [block["text"] for block in section["blocks"]]
        text = "\n".join(parts)
        assert "DROP" not in text
        assert text.count("KEEP") == (head + body).count("KEEP"), text
        return text

    return find


@pytest.mark.parametrize(
    "clutter",
    [
        '<div class="cookie-banner"><p>DROP We would like to store some cookies.</p></div>',
        '<div class="postShareBar"><a href="/s">DROP on a network</a></div>',
        '<div class="ad-slot">DROP buy this</div>',
        '<div role="dialog">DROP join us</div>',
        '<p class="byline">DROP by a writer</p>',
        "<form><label>DROP your address</label><button>DROP send</button></form>",
        '<p>Read more: <a href="https://example.org/x">DROP another story</a></p>',
        '<p><a href="/other">DROP the headline of another story on this site</a></p>',
        "<h2>You may also like</h2><ul><li>DROP this one</li></ul>",
        '<p style="color: red; DISPLAY : none">DROP</p>',
        '<p style="visibility:hidden">DROP</p>',
        "<p hidden>DROP</p>",
        '<p class="notice d-none">DROP</p>',
        '<p style="font-size: 0">DROP</p><p style="position:absolute;left:-9999px">DROP</p>',
        '<div aria-hidden="true">DROP</div>',
        '<span class="sr-only">DROP</span>',
        "<noscript>DROP turn scripts on</noscript><template>DROP</template>",
    ],
)
def test_clutter_inside_an_article_is_dropped(content, clutter):
    content(f"<article>{prose('KEEPa')}{clutter}{prose('KEEPb')}</article>", ARTICLE)


@pytest.mark.parametrize(
    "part",
    [
        "<header><h2>KEEP a heading</h2></header>",
        f'<section id="related-work" class="part"><h2>KEEP</h2>{prose("KEEPr", 1)}</section>',
        '<div class="table_root__adKqa">KEEP despite the hash</div>',
        '<div class="hidden md:block">KEEP on wide screens</div>',
        '<div class="d-none d-md-block">KEEP on wide screens</div>',
        '<p style="font-size:0.8em">KEEP in small print</p>',
        '<div role="tabpanel" hidden>KEEP in the second tab</div>',
        '<h3>KEEP is it deep?</h3><div style="display:none">KEEP it is.</div>',
        '<pre><span class="comment">// KEEP</span></pre>',
        '<table><tr><td class="date">KEEP May</td><td class="comment">KEEP wet</td></tr></table>',
        '<div class="social-embed"><blockquote>KEEP a quoted post</blockquote></div>',
        "<blockquote><p>KEEP words</p><footer>KEEP their source</footer></blockquote>",
        '<figure><figcaption>Figure 2: <i class="caption-text">KEEP</i></figcaption></figure>',
        '<div class="field--label-visually_hidden">KEEP a field whose label is hidden</div>',
        '<ul><li><a href="https://example.org/a">KEEP a source on some other site</a></li></ul>',
        '<aside class="footnote">KEEP a note</aside>',
        '<p><a href="https://example.org/data">KEEP the readings, kept in an archive</a></p>',
    ],
)
def test_content_that_resembles_clutter_is_kept(content, part):
    content(f"<article>{prose('KEEPa')}{part}{prose('KEEPb')}</article>", ARTICLE)


def test_an_article_loses_its_sidebar_teasers_and_longer_comments(content):
    content(
        f'<h1>Tides of the northern coast</h1><div class="entry-content">{prose("KEEP")}</div>'
        f'<div>{cards("DROP")}</div><div class="sidebar">{prose("DROPs", 2)}</div>'
        f'<div id="comments">{prose("DROPc", 40)}</div>',
        ARTICLE,
    )


def test_an_article_cut_into_pieces_is_joined(content):
    pieces = "".join(f'<div class="text"><div>{prose(f"KEEP{n}-")}</div></div>' for n in range(3))
    content(f"<div>{pieces}</div><div><p>DROP a short plug</p></div>", ARTICLE)


@pytest.mark.parametrize("wrapper", ['class="sidebar-layout"', 'style="display:none"'])
def test_a_wrapper_of_the_whole_page_is_kept(content, wrapper):
    content(f"<div {wrapper}>{prose('KEEP')}</div>")


def test_a_cookie_notice_longer_than_the_page_is_dropped(content):
    content(f'<div id="consent">{prose("DROP", 20)}</div><div>{prose("KEEP", 2)}</div>')


def test_a_listing_is_its_cards(content):
    content(f"<main><div>{prose('KEEPi', 1)}</div><div>{cards('KEEP', 12)}</div></main>", ARTICLE)


def test_a_service_page_keeps_every_section_and_repeats_none(content):
    parts = "".join(
        f'<section class="s{n}"><h2>KEEP</h2>{prose(f"KEEP{n}-", 2)}</section>' for n in range(5)
    )
    text = content(f"<main>{parts}<div>{prose('twice', 1) * 2}</div></main>")
    assert text.count("twice") == 1


def test_a_product_page_loses_the_controls_of_the_shop(content):
    content(
        f'<main><span>KEEP $12.00</span><div class="swatches">DROP red</div>{prose("KEEP", 2)}'
        '<div class="upsell">DROP a second gauge</div></main>',
        linked_data(**{"@type": "Product"}),
    )


def test_a_thread_keeps_every_post(content):
    posts = "".join(
        f'<div class="comment"><b>KEEP member</b><div class="postbody">{prose(f"KEEP{n}-", n)}'
        '<div class="signature">DROP my motto</div></div></div>'
        for n in (6, 1, 2)
    )
    content(f"<div>{posts}</div>")


def test_a_thread_loses_its_buttons_member_facts_and_other_threads(content):
    def threads(mark):
        title = f"{mark} the title of another thread on tides"
        links = "".join(f'<li><a href="/t/{n}">{title}</a>' for n in range(3))
        return f"<ul>{links}</ul>"

    posts = "".join(
        f'<div><div><a href="/ada">KEEP Ada</a></div><div>Posts: 12 DROP</div>'
        f"<div>{prose(f'KEEP{n}-', 2)}{threads('KEEP') if n == 0 else ''}</div>"
        f'<div><a href="/post/{n}">DROP permalink</a></div></div>'
        for n in range(4)
    )
    content(posts + threads("DROP"), '<link rel="canonical" href="https://example.org/boards/7">')


def test_a_card_keeps_its_footer_and_rating_and_loses_its_button(content):
    card = (
        '<article><h2><a href="/{n}">KEEP gauge {n}</a></h2><div>$12</div>'
        '<div class="rating">KEEP 4 of 5</div><a href="/{n}">DROP details</a></article>'
    )
    content("".join(card.format(n=n) for n in range(6)))
    content("<article><h2>KEEP a story</h2><div><footer>KEEP by Ada</footer></div></article>" * 3)


def test_a_label_written_for_both_eye_and_ear_is_given_once(content):
    twins = '<div><span aria-hidden="true">Spring tides</span><span>Spring tides</span></div>'
    assert content(twins + prose("KEEP", 2)).count("Spring tides") == 1


def test_most_of_the_prose_counts_though_it_lies_outside_main(content):
    labels = "".join(f"<div>gauge number {n}</div>" for n in range(60))
    content(f"<main>{labels}</main><div>{prose('KEEP', 4)}</div>")


def test_paragraphs_far_below_the_headline_are_one_section_of_many(content):
    plans = "".join(f"<div>KEEP plan number {n}</div>" for n in range(30))
    content(f"<h1>Tides of the northern coast</h1>{plans}<div>{prose('KEEP')}</div>")


def test_a_section_keeps_its_header(content):
    section = f"<section><header><h3>KEEP gauges</h3></header>{prose('KEEPa', 2)}</section>"
    content(f"{section}<h1>Tides of the northern coast</h1><div>{prose('KEEPb', 2)}</div>")


def test_cards_with_descriptions_are_no_menu(content):
    links = "".join(
        f'<a href="/{n}"><p>{sentence(f"KEEPc{n}")} {sentence("Then")}</p></a>' for n in range(2)
    )
    parts = "".join(f'<div class="s{n}">{prose(f"KEEP{n}-", 2)}</div>' for n in range(5))
    content(f'<main>{parts}<div class="nav-cards">{links}</div></main>')


def test_a_manual_keeps_its_lists_of_links(content):
    content(
        '<div>DROP version 2</div><div class="theme-doc-markdown">'
        f'{prose("KEEP")}<h2>KEEP See also<a class="hash-link" href="#a">DROP</a></h2>'
        '<ul><li><a href="/install">KEEP installing</a></li></ul></div>',
        ARTICLE,
    )


def test_a_paper_keeps_its_abstract_and_references(content):
    content(
        f"<article><h1>Tides of the northern coast</h1><div>{prose('KEEPa', 1)}</div>"
        f'<div>{prose("KEEPb", 30)}</div><footer><ol class="references"><li>KEEP</li></ol></footer>'
        "</article>",
        ARTICLE + '<meta name="citation_title" content="Tides of the northern coast">',
    )


def test_streamed_parts_take_their_places(content):
    text = content(
        f'<main>{prose("KEEPa")}<template id="B:0"></template>{prose("KEEPc")}</main>'
        '<div hidden id="S:0"><p>KEEPb</p></div>'
    )
    assert text.index("KEEPa4") < text.index("KEEPb") < text.index("KEEPc0")


def test_an_empty_page_is_rescued_from_its_linked_data(content):
    body = "\n".join(sentence(f"KEEP a<b {n}") for n in range(5))
    text = content('<div id="app"></div>', linked_data(articleBody=body))
    assert text.count("a<b") == 5


def test_an_empty_thread_is_rescued_from_its_preloaded_posts(content):
    posts = [{"username": "KEEP", "cooked": prose(f"KEEP{n}-", 2)} for n in range(3)]
    data = json.dumps({"topic_7": json.dumps({"post_stream": {"posts": posts}})})
    content(f'<div hidden id="data-preloaded" data-preloaded="{html.escape(data)}"></div>')
