/* Elements to sections and blocks. Dropped nodes are passed over; see html/content/content.h. */
#ifndef LECTERN_HTML_BLOCKS_BLOCKS_H
#define LECTERN_HTML_BLOCKS_BLOCKS_H

#include "doc/document.h"
#include "html/dom/dom.h"
#include "html/links.h"

typedef struct Walker Walker;

typedef struct {
    LinkBase *base;
    bool makes_sections; /* if not, a heading is a paragraph in bold */

    /* Sees each element first, and returns true if it has dealt with it by the means of
     * html/blocks/walker.h: how a kind of page adds its citations or bibliography. May be NULL. */
    bool (*hook)(Walker *walker, const DomNode *element, void *context);
    void *context;
    bool keeps_title; /* the document's is sure, so that a lone <h1> is a section */
} BlockOptions;

/* Appends the content of `roots` to the document. A first heading that repeats the document's
 * title, or is the only <h1>, becomes the title and is no section. */
void blocks_add(Arena *arena, Document *doc, const DomNodes *roots, const BlockOptions *options);

/* Fails with ERROR_LIMIT if the document has more parts than can be stored in a few seconds. */
bool blocks_check(const Document *doc, Error *err);

/* Appends all of a piece of UTF-8 HTML to the last section. Its links are relative to `base_url`,
 * which may be empty. Fails only with ERROR_LIMIT. */
bool blocks_add_fragment(Arena *arena, Document *doc, Str html, Str base_url, Error *err);

#endif
