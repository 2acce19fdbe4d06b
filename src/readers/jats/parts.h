/* The parts of the JATS reader. */
#ifndef LECTERN_READERS_JATS_PARTS_H
#define LECTERN_READERS_JATS_PARTS_H

#include "readers/paper_walk.h"
#include "text/xml.h"

/* readers/jats/dom.c: an element as a tree that html/blocks/walker.h can walk. Each node keeps its
 * JATS name, and has the tag of its nearest kin in HTML. */
DomNode *jats_dom(Arena *arena, const xmlNode *element);

/* readers/jats/text.c */

/* Appends the content of `parts`, any of which may be NULL, to the document's sections. */
void jats_add_text(Arena *arena, Document *doc, const Bibliography *bibliography,
                   const xmlNode *const *parts, size_t count);

/* An element's text on one line, with its scripts and formulas. */
Str jats_line(Arena *arena, const xmlNode *element);

/* readers/jats/work.c */

/* What <front> says of the article. */
Work jats_header(Arena *arena, const xmlNode *front);

/* The entries of every <ref-list> below `article`. */
Bibliography jats_bibliography(Arena *arena, const xmlNode *article);

#endif
