/* Where a page's links lead. */
#ifndef LECTERN_HTML_LINKS_H
#define LECTERN_HTML_LINKS_H

#include "doc/document.h"
#include "html/dom.h"

typedef struct {
    Arena *arena;
    Str page;   /* the page's own URL; empty if that is not known */
    Str url;    /* what its links are relative to */
    Str origin; /* of `url` */
} LinkBase;

/* Honours <base>. A page with no `url`, such as a saved file, is taken to be where it says it is.
 */
LinkBase links_base(Arena *arena, const DomNode *html, Str url);

/* An absolute http(s) URL, or empty. */
Str links_resolve(const LinkBase *base, Str reference);

/* Where an <a> leads; empty if that is nowhere, or only to a part of this page. */
Str links_target(const LinkBase *base, const DomNode *link);

bool links_is_on_site(const LinkBase *base, Str url);

/* The page's links that are in none of the document's blocks, each once. */
Hyperlinks links_outside(const LinkBase *base, const DomNode *html, const Document *doc);

#endif
