/* A link that runs over two lines is two annotations in a row, which are joined here. */
#include "readers/pdf/hyperlinks.h"

#include "base/buf.h"
#include "text/url.h"

enum {
    /* Finding a link's words takes a pass over its page, so a page of links gets only so many. */
    MOST_NAMED_LINKS = 300,
    MAX_NAME_BYTES = 2000, /* a link may cover a whole page */
};

static void add_page_links(Arena *arena, const PdfPage *page, int number, Hyperlinks *links)
{
    Buf text = buf_new(arena);
    for (size_t i = 0; i < page->links.count; i++) {
        const PdfLink *link = &page->links.items[i];
        Str url = link->url.len ? url_resolve(arena, link->url, link->url) : S("");
        if (url.len == 0)
            continue;
        if (i == 0 || !str_equal(link[-1].url, link->url)) {
            text = buf_new(arena);
            VEC_PUSH(arena, links, (Hyperlink){url, .page = number});
        }
        if (i < MOST_NAMED_LINKS)
            pdf_add_words_in(&text, page, link->box, MAX_NAME_BYTES);
        VEC_LAST(links)->text = buf_str(&text);
    }
}

void pdf_add_hyperlinks(Arena *arena, const Pdf *pdf, Document *doc)
{
    for (size_t i = 0; i < pdf->pages.count; i++)
        add_page_links(arena, &pdf->pages.items[i], (int)i + 1, &doc->links);
}
