/* Where a page's links lead. */
#ifndef LECTERN_HTML_LINKS_H
#define LECTERN_HTML_LINKS_H

#include "base/limits.h"
#include "base/map.h"
#include "doc/document.h"
#include "html/dom/dom.h"

enum {
    LINKS_MAX_BYTES = 64 * MIB /* past it, no more links are resolved */
};

typedef struct {
    Arena *arena;
    Str page;      /* the page's own URL; empty if that is not known */
    Str url;       /* what its links are relative to */
    Str origin;    /* of `url` */
    bool is_saved; /* the page is a file, whose pictures a browser may have saved beside it */
    Map known;     /* from a reference to its place in `resolved`, from 1 */
    Strs resolved;
    size_t bytes; /* of all the URLs given out, which a long base or a repeated link multiplies */
} LinkBase;

/* Honours <base>. A page with no `url`, such as a saved file, is taken to be where it says it is.
 */
LinkBase links_base(Arena *arena, const DomNode *html, Str url);

/* The address, as written, that a <link> or <meta> gives as the page's own; else empty. */
Str links_stated_address(const DomNode *node);

/* Where a browser noted, in a comment at the top of the file, that it saved a page from. */
Str links_saved_from(Arena *arena, Str html);

/* Fails with ERROR_LIMIT if so many bytes of URLs are more than LINKS_MAX_BYTES. */
bool links_check(size_t bytes, Error *err);

/* url_resolve, without keeping the many copies that it makes of a long address. */
Str links_join(Arena *arena, Str base, Str reference);

/* An absolute http(s) URL, or empty. */
Str links_resolve(LinkBase *base, Str reference);

/* Where an <a> leads; empty if that is nowhere, or only to a part of this page. */
Str links_target(LinkBase *base, const DomNode *link);

bool links_is_on_site(const LinkBase *base, Str url);

/* The page's links that are in none of the document's blocks, each once. */
Hyperlinks links_outside(LinkBase *base, const DomNode *html, const Document *doc);

#endif
