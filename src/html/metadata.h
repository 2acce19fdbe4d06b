/* What a page says of itself, in <meta>, Open Graph, JSON-LD and microdata. */
#ifndef LECTERN_HTML_METADATA_H
#define LECTERN_HTML_METADATA_H

#include "html/dom/dom.h"

/* All text is sanitized and on one line; what the page does not say is empty. */
typedef struct {
    Str title; /* without the site's name */
    Str site;
    Str description;
    Strs authors; /* each may be several names, as in "Ada Example and Bo Sample" */
    Str date;     /* as much as is known of 2024-01-31 */
    int year;
} Metadata;

/* Call it before any node is dropped. */
Metadata metadata_read(Arena *arena, const DomNode *html);

#endif
