#include "readers/page.h"

#include "base/utf8.h"
#include "html/blocks.h"
#include "html/content.h"
#include "html/images.h"
#include "html/nesting.h"

Document *page_read(Arena *arena, Str utf8, Str url, Error *err)
{
    if (!nesting_bound(arena, &utf8, err))
        return NULL;
    DomNode *html = dom_parse(arena, utf8);
    LinkBase base = links_base(arena, html, url);
    Document *doc = doc_new(arena, KIND_PAGE);
    const DomNode *title = dom_find(html, GUMBO_TAG_H1);
    if (title)
        doc->work.title = utf8_collapse_spaces(arena, dom_text(arena, title));
    DomNodes content = content_find(arena, html);
    blocks_add(arena, doc, &content, &(BlockOptions){&base, .makes_sections = true});
    doc->images = images_candidates(&base, html, doc);
    doc->links = links_outside(&base, html, doc);
    return doc;
}
