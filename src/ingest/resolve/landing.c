/* The page is read as any other would be, which tells whether it holds the paper, and its Highwire
 * tags give the rest. */
#include "ingest/resolve/landing.h"

#include "base/utf8.h"
#include "html/dom/dom.h"
#include "readers/format.h"
#include "readers/page/page.h"
#include "refs/identifier.h"
#include "text/url.h"

static Str tag_value(Arena *arena, const DomNode *html, Str name)
{
    DOM_EACH (const DomNode, node, html)
        if (node->tag == GUMBO_TAG_META &&
            (str_equal_nocase(dom_attribute(node, S("name")), name) ||
             str_equal_nocase(dom_attribute(node, S("property")), name)))
            return utf8_collapse_spaces(arena, dom_attribute(node, S("content")));
    return S("");
}

/* An ordinary page's venue is its site, which is no part of a citation. */
static Card read_card(Arena *arena, const DomNode *html, const Document *doc)
{
    Card card = {0};
    if (doc)
        card.work = doc->work;
    Work *work = &card.work;
    work->title = tag_value(arena, html, S("citation_title"));
    work->doi = doi_find(arena, tag_value(arena, html, S("citation_doi")));
    work->venue = tag_value(arena, html, S("citation_journal_title"));
    if (work->venue.len == 0)
        work->venue = tag_value(arena, html, S("citation_conference_title"));
    work->volume = tag_value(arena, html, S("citation_volume"));
    work->issue = tag_value(arena, html, S("citation_issue"));
    card.abstract =
        doc && doc->abstract.len ? doc->abstract : tag_value(arena, html, S("citation_abstract"));
    return card;
}

bool landing_read(Arena *arena, const HttpResponse *response, Landing *landing)
{
    Error ignored;
    Evidence file = evidence_gather(arena, response->body, response->content_type, S(""));
    Str text = file.decoded.text;
    bool is_html = format_fits(&FORMAT_HTML, &file);
    const DomNode *html = is_html ? dom_parse(arena, text, &ignored) : NULL;
    if (!html)
        return false;
    const Document *doc = page_read(arena, text, response->url, &ignored);
    Str pdf = tag_value(arena, html, S("citation_pdf_url"));
    *landing = (Landing){
        .card = read_card(arena, html, doc),
        .pdf_url = pdf.len ? url_resolve(arena, response->url, pdf) : pdf,
        .has_full_text = doc && doc->kind == KIND_PAPER && doc_has_headings(doc),
    };
    return doc || landing->card.work.title.len;
}
